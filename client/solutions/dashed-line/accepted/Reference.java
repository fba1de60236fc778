// The idea of reference.cpp: a move paints both of its ends, so a dash of 5 pixels is a move of 4.
// Expected: accepted 100..100

public class Reference {
  static void dashedLine(int length) {
    if (length == 0) return;
    int steps = length - 1;
    while (steps >= 10) {
      forward(4);
      penUp();
      forward(6);
      penDown();
      steps -= 10;
    }
    forward(steps);
  }
}
