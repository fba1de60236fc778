// Visit each step with the pen up, and dot the ones that the statement's rule paints.
// Expected: accepted 100..100

void forward(int d);
void penUp();
void penDown();

void dashedLine(int length) {
  for (int k = 0; k < length; k++) {
    if (k % 10 < 5 || k / 10 == (length - 1) / 10) {
      penDown();
      forward(0);
    }
    penUp();
    forward(1);
  }
}
