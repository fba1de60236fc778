// A move paints both of its ends, so a line of L pixels is a walk of L-1 steps, and a dash of 5
// pixels is a move of 4. Draw a dash and skip a gap for each whole ten steps, then draw the rest.
// Expected: accepted 100..100

void forward(int d);
void penUp();
void penDown();

void dashedLine(int length) {
  if (length == 0) return;
  const int steps = length - 1;
  for (int dash = 0; dash < steps / 10; dash++) {
    forward(4);
    penUp();
    forward(6);
    penDown();
  }
  forward(steps % 10);
}
