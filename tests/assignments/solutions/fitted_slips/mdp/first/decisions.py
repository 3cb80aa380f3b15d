"""Two decisions to model as MDPs."""

from .problem import MDP


class Commute(MDP):
    def __init__(self, bike=45, car_walk=1, drives=((0.2, 20), (0.7, 30), (0.1, 70)),
                 train_walk=2, train_chance=0.9, train_ride=35, train_wait=3):
        self.bike = bike
        self.car_walk = car_walk
        self.drives = drives
        self.train_walk = train_walk
        self.train_chance = train_chance
        self.train_ride = train_ride
        self.train_wait = train_wait
        self.states = ["home", "in car", "station", "work"]
        self.initial = "home"

    def is_goal(self, state):
        return state == "work"

    def actions(self, state):
        if state == "home":
            return ["bike", "car", "train"]
        if state == "in car":
            return ["drive"]
        if state == "station":
            return ["look"]
        return []

    def transitions(self, state, action):
        if action == "bike":
            return [(1.0, "work", self.bike)]
        if action == "car":
            return [(1.0, "in car", self.car_walk)]
        if action == "train":
            return [(1.0, "station", self.train_walk)]
        if action == "drive":
            outcomes = []
            for probability, minutes in self.drives:
                outcomes.append((probability, "work", minutes))
            return outcomes
        caught = (self.train_chance, "work", self.train_ride)
        missed = (1 - self.train_chance, "station", self.train_wait)
        return [caught, missed]


class DiceGame(MDP):
    def __init__(self, quit_pay=10, stay_pay=4, ending_faces=2, sides=6):
        self.quit_pay = quit_pay
        self.stay_pay = stay_pay
        self.p_end = ending_faces / sides
        self.states = ["in", "end"]
        self.initial = "in"

    def is_goal(self, state):
        return state == "end"

    def actions(self, state):
        if state == "end":
            return []
        return ["quit", "stay"]

    def transitions(self, state, action):
        if action == "quit":
            return [(1.0, "end", -self.quit_pay)]
        ends = (self.p_end, "end", -self.stay_pay)
        goes_on = (1 - self.p_end, "in", -self.stay_pay)
        return [ends, goes_on]
