// The idea of reference.cpp: a move paints both of its ends, so a dash of 5 pixels is a move of 4.
// Expected: accepted 100..100

#include "stub.h"

void dashedLine(int length) {
  for (; length > 10; length -= 10) {
    forward(4);
    penUp();
    forward(6);
    penDown();
  }
  if (length > 0) forward(length - 1);
}
