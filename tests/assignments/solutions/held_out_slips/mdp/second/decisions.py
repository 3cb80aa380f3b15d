"""Two decisions to model as MDPs."""

from .problem import MDP


class Commute(MDP):
    def __init__(self, bike=45, car_walk=1, drives=((0.2, 20), (0.7, 30), (0.1, 70)),
                 train_walk=2, train_chance=0.9, train_ride=35, train_wait=3):
        self.bike = bike
        self.car_walk = car_walk
        self.drives = list(drives)
        self.train_walk = train_walk
        self.train_chance = train_chance
        self.train_ride = train_ride
        self.train_wait = train_wait
        self.states = ["home", "platform", "work"]
        self.initial = "home"

    def is_goal(self, state):
        return state == "work"

    def actions(self, state):
        if state == "home":
            return ["bike", "car", "train"]
        elif state == "platform":
            return ["wait"]
        else:
            return []

    def transitions(self, state, action):
        if action == "bike":
            return [(1, "work", self.bike)]
        elif action == "car":
            out = []
            for p, t in self.drives:
                out.append((p, "work", self.car_walk + t))
            return out
        elif action == "train":
            return [(1, "platform", self.train_walk)]
        else:
            p = self.train_chance
            return [(p, "work", self.train_ride), (1 - p, "platform", self.train_wait)]


class DiceGame(MDP):
    def __init__(self, quit_pay=10, stay_pay=4, ending_faces=2, sides=6):
        self.quit_pay = quit_pay
        self.stay_pay = stay_pay
        self.ending_faces = ending_faces
        self.sides = sides
        self.states = ["playing", "rolling", "over"]
        self.initial = "playing"

    def is_goal(self, state):
        return state == "over"

    def actions(self, state):
        if state == "playing":
            return ["quit", "stay"]
        if state == "rolling":
            return ["roll"]
        return []

    def transitions(self, state, action):
        if action == "quit":
            return [(1, "over", -self.quit_pay)]
        if action == "stay":
            return [(1, "rolling", -self.stay_pay)]
        out = []
        for face in range(1, self.sides + 1):
            if face <= self.ending_faces:
                out.append((1 / self.sides, "over", 0))
            else:
                out.append((1 / self.sides, "playing", 0))
        return out
