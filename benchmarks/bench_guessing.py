"""What the best blind guess earns on each kind at each level, beside chance.

Name kinds on the command line to run only those. The seeds are not those of `arad verify --kind`.
"""

import sys
from collections import defaultdict
from statistics import fmean

from problem_bank.leaks import BlindScore, blind_scores
from problem_bank.registry import Bank


def main() -> None:
    bank = Bank()
    by_form: dict[str, list[BlindScore]] = defaultdict(list)
    for name in sys.argv[1:] or bank.names():
        for level in bank[name].levels:
            scores = blind_scores(bank[name], level, seed="benchmark")
            shown = (f"{form} {s.score:4.0%} (chance {s.chance:.0%})" for form, s in scores.items())
            print(f"{name:26}{level:8}{'   '.join(shown)}", flush=True)
            for form, score in scores.items():
                by_form[form].append(score)
                print("".join(f"    {form}: {leak}\n" for leak in score.leaks()), end="")
    for form, found in by_form.items():
        print(
            f"{form}: guessing earns {fmean(s.score for s in found):.1%} on average, and chance is "
            f"{fmean(s.chance for s in found):.1%}; {sum(bool(s.leaks()) for s in found)} of "
            f"{len(found)} levels leak"
        )


if __name__ == "__main__":
    main()
