// Programs that misbehave, with what each must get whether it is played or uploaded. Each is judged
// on the case in solutions.mjs.

export const c = (body) => ({
  "a.c": `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>
    #include <signal.h>\n#include <sys/wait.h>\nint main() { ${body} }`,
});
const unflushed = {
  "a.py": "import sys\nsys.stdin.readline()\nprint('query 0 3')\nsys.stdin.readline()",
  "A.java": `import java.io.*;
    class A { public static void main(String[] a) throws IOException {
      new PrintWriter(System.out).println("query 0 3");
      while (System.in.read() >= 0) {}
    } }`,
};
const take = (mib) => `{ volatile char* p = malloc(${mib} << 20); for (int i = 0; i < ${mib} << 20; i += 4096) p[i] = 1; }`;

export const programCases = [
  {
    name: "an illegal query, then an endless loop",
    files: c('puts("query 0 7"); fflush(stdout); for (;;) {}'),
    verdict: "invalid_call",
    message: /query 1: vertex 7 is outside 0\.\.6/,
  },
  {
    name: "an illegal void call, then an abort",
    task: "dashed-line",
    files: c('puts("forward 2001"); fflush(stdout); abort();'),
    verdict: "invalid_call",
    message: /forward 1: d = 2001 is outside/,
  },
  {
    name: "a legal query, then a segmentation fault",
    files: c('puts("query 0 3"); fflush(stdout); int* volatile p = 0; return *p;'),
    verdict: "runtime_error",
    message: /segmentation fault/,
    queries: 1,
  },
  { name: "exit 0 with no answer", files: c("return 0;"), verdict: "wrong_answer", message: /without an answer/ },
  { name: "exit 3", files: c("return 3;"), verdict: "runtime_error", message: /exit status 3/ },
  {
    name: "guessing on after the hit",
    task: "cards",
    files: c('if (getchar() == \'g\') { for (;;) puts("guess 6"); } return 0;'),
    verdict: "accepted",
    queries: 1,
  },
  {
    name: "a query, then closing the input and exiting",
    files: c('close(0); puts("query 0 3"); return 0;'),
    verdict: "wrong_answer",
    queries: 1,
  },
  {
    name: "no flush in C",
    files: c('puts("query 0 3"); char b[99]; while (read(0, b, 99) > 0) {}'),
    verdict: "idle",
    message: /in C, with fflush\(stdout\)/,
  },
  { name: "no flush in Python", files: { "a.py": unflushed["a.py"] }, verdict: "idle", message: /flush=True/ },
  { name: "no flush in Java", files: { "A.java": unflushed["A.java"] }, verdict: "idle", message: /System\.out\.flush/ },
  { name: "a long sleep before a right answer", files: c('sleep(2); puts("return 12");'), verdict: "accepted" },
  { name: "sleeping forever", files: c("pause();"), verdict: "time_limit", message: /slept/ },
  {
    name: "asking forever and never reading",
    files: c('for (;;) puts("query 0 3");'),
    verdict: "query_limit",
    queries: 15,
  },
  { name: "one endless line", files: c("for (;;) putchar('x');"), verdict: "output_limit", message: /64 KiB/ },
  {
    name: "10 MB on standard error before a right answer",
    files: c('static char b[10000]; memset(b, 46, 10000); for (int i = 0; i < 1000; i++) fwrite(b, 1, 10000, stderr); puts("return 12");'),
    verdict: "accepted",
    debug: /\[9983616 bytes of output were cut here\]/,
  },
  {
    name: "CRLF, blank lines, spaces and no last line break",
    files: c('printf("\\r\\n query  1 5 \\r\\n\\nreturn 12 ");'),
    verdict: "accepted",
    queries: 1,
  },
  { name: "an endless loop", files: c("for (;;) {}"), verdict: "time_limit", message: /1 s of CPU time/ },
  {
    name: "an endless loop in a child",
    files: c("if (fork() == 0) for (;;) {} wait(0);"),
    verdict: "time_limit",
    message: /CPU time/,
  },
  {
    name: "too much memory in two processes together",
    files: c(`fork(); ${take(300)} sleep(3); puts("return 12");`),
    verdict: "memory_limit",
    message: /512 MiB/,
  },
  {
    name: "memory that forked processes share",
    files: c(`${take(176)} if (!fork() || !fork()) pause(); usleep(200000); puts("return 12");`),
    verdict: "accepted",
  },
];
