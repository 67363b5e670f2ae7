"""One run of a target: its dice, and the count of what the engine made of its inputs."""

from random import Random

from engine import InvalidInput


class Case(Random):
    def __init__(self, target, number, tally, verbose):
        super().__init__(f"{target} {number}")
        self.number, self.tally, self.verbose = number, tally, verbose

    def chance(self, probability):
        return self.random() < probability

    def some(self, options, share=0.5):
        return [option for option in options if self.chance(share)]

    def call(self, function, *arguments, **keywords):
        """For input that the engine has to accept."""
        if self.verbose:
            print(" ", function.__name__, ascii(arguments), ascii(keywords), flush=True)
        answer = function(*arguments, **keywords)
        self.tally[f"{function.__name__} accepted"] += 1
        return answer

    def offer(self, function, *arguments, **keywords):
        """The answer, or None if the engine refuses. Any other error is a fault."""
        try:
            return self.call(function, *arguments, **keywords)
        except InvalidInput as error:
            message = str(error)
        message.encode()  # A lone surrogate would break the page that shows it.
        assert 0 < len(message) < 2000, message[:200]
        self.tally[f"{function.__name__} refused"] += 1
        return None

    def reached(self, what, amount):
        self.tally[what] = max(self.tally[what], amount)
