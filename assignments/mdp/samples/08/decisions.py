from mdp.problem import MDP
class Commute(MDP):
    def __init__(self, bike=45, car_walk=1, drives=(), train_walk=2, train_chance=.9,
                 train_ride=35, train_wait=3):
        p = train_chance
        self.t = {
            0: {"bike": [(1, 9, bike)],
                "car": [(q, 9, car_walk + m) for q, m in drives],
                "train": [(p, 1, train_walk), (1 - p, 2, train_walk)]},
            1: {"board": [(1, 9, train_ride)]},
            2: {"wait": [(p, 1, train_wait), (1 - p, 2, train_wait)]},
        }
        self.states, self.initial = {0, 1, 2, 9}, 0
    def is_goal(self, state): return state == 9
    def actions(self, state): return self.t[state].keys()
    def transitions(self, state, action): return self.t[state][action]

from fractions import Fraction
class DiceGame:
    def __init__(self, quit_pay=10, stay_pay=4, ending_faces=2, sides=6):
        self.quit, self.stay, self.ends, self.sides = quit_pay, stay_pay, ending_faces, sides
        self.initial, self.states = "in", ["out", "rolling", "in"]
    def is_goal(self, state): return state == "out"
    def actions(self, state): return {"in": ["stay", "quit"], "rolling": ["roll"], "out": []}[state]
    def transitions(self, state, action):
        if action == "quit": return [(1, "out", -self.quit)]
        if action == "stay": return [(1, "rolling", -self.stay)]
        return [(Fraction(1, self.sides), "out" if face <= self.ends else "in", 0)
                for face in range(1, self.sides + 1)]
