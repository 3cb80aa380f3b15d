"""My models."""

from .problem import MDP

HOME = 0
PLATFORM = 1
OFFICE = 2


class Commute(MDP):
    def __init__(self, bike=45, car_walk=1, drives=((0.2, 20), (0.7, 30), (0.1, 70)),
                 train_walk=2, train_chance=0.9, train_ride=35, train_wait=3):
        self.initial = HOME
        self.states = [HOME, PLATFORM, OFFICE]
        self.table = {s: {} for s in self.states}
        self.table[HOME]["bike"] = [(1, OFFICE, bike)]
        self.table[HOME]["car"] = [(p, OFFICE, car_walk + t) for p, t in drives]
        self.table[HOME]["train"] = [(1, PLATFORM, train_walk)]
        no_train = 1 - train_chance
        self.table[PLATFORM]["wait"] = [
            (train_chance, OFFICE, train_ride),
            (no_train, PLATFORM, train_wait),
        ]

    def is_goal(self, state):
        return state == OFFICE

    def actions(self, state):
        return list(self.table[state].keys())

    def transitions(self, state, action):
        return list(self.table[state][action])


class DiceGame(MDP):
    def __init__(self, quit_pay=10, stay_pay=4, ending_faces=2, sides=6):
        self.pay = {"quit": quit_pay, "stay": stay_pay}
        self.ending_faces = ending_faces
        self.sides = sides
        self.initial = "playing"
        self.states = ["playing", "over"]

    def is_goal(self, state):
        return state == "over"

    def actions(self, state):
        return [] if self.is_goal(state) else ["stay", "quit"]

    def transitions(self, state, action):
        cost = -self.pay[action]
        if action == "quit":
            return [(1, "over", cost)]
        rolls = []
        for face in range(1, self.sides + 1):
            if face <= self.ending_faces:
                rolls.append((1 / self.sides, "over", cost))
            else:
                rolls.append((1 / self.sides, "playing", cost))
        return rolls
