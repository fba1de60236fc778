// Right for every length but 0, where its last move is forward(-1) and paints two pixels.
// Expected: wrong_answer 60..60

void forward(int d);
void penUp();
void penDown();

void dashedLine(int length) {
  int rest = length;
  while (rest > 10) {
    rest -= 10;
    forward(4);
    penUp();
    forward(6);
    penDown();
  }
  forward(rest - 1);
}
