from .problem import TableMDP


class Commute(TableMDP):
    def __init__(self, bike=45, car_walk=1, drives=((0.2, 20), (0.7, 30), (0.1, 70)),
                 train_walk=2, train_chance=0.9, train_ride=35, train_wait=3):
        look = [(train_chance, "work", train_ride), (1 - train_chance, "platform", train_wait)]
        super().__init__({
            "home": {
                "bike": [(1, "work", bike)],
                "car": [(p, "work", car_walk + minutes) for p, minutes in drives],
                "train": [(1, "platform", train_walk)],
            },
            "platform": {"look": look},
        }, ["work"])


class DiceGame(TableMDP):
    def __init__(self, quit_pay=10, stay_pay=4, ending_faces=2, sides=6):
        p = ending_faces / sides
        stay = [(p, "end", -stay_pay), (1 - p, "in", -stay_pay)]
        super().__init__({"in": {"quit": [(1, "end", -quit_pay)], "stay": stay}}, ["end"])
