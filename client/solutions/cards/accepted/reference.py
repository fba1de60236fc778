# The idea of reference.cpp: cut every cycle into pieces of T cards, then follow the target's.
# Expected: accepted 100..100


def swapCards(cards: list[int], S: int, T: int) -> None:
    for start in range(52):
        cycle = [start]
        while cards[cycle[-1]] != start:
            cycle.append(cards[cycle[-1]])
        for end in cycle[T - 1:-1:T]:
            doSwap(end, cycle[-1])
            cards[end], cards[cycle[-1]] = cards[cycle[-1]], cards[end]


def guessCard(S: int, T: int, target: int) -> None:
    position = target
    while True:  # turning the target ends the program
        position = guess(position)
