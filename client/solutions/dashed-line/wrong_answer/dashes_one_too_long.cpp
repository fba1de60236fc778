// Takes a move of 5 for a dash of 5, although a move paints both of its ends.
// Expected: wrong_answer 0..0

void forward(int d);
void penUp();
void penDown();

void dashedLine(int length) {
  for (; length > 10; length -= 10) {
    forward(5);
    penUp();
    forward(5);
    penDown();
  }
  if (length > 0) forward(length);
}
