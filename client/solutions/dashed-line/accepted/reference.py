# The idea of reference.cpp: a move paints both of its ends, so a dash of 5 pixels is a move of 4.
# Expected: accepted 100..100


def dashedLine(length: int) -> None:
    if length == 0:
        return
    dashes, rest = divmod(length - 1, 10)
    for _ in range(dashes):
        forward(4)
        penUp()
        forward(6)
        penDown()
    forward(rest)
