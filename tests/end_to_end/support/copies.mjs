// Solutions of one task, the distances in a graph: an original, its disguised copy, and two others.
import assert from "node:assert/strict";

import { contestPath, startContest } from "./contest.mjs";
import { plainPackage, writePackage } from "./packages.mjs";
import { assertFits } from "./schema.mjs";

// Renames the words, and turns the order of the parts.
const disguised = (parts, names, comment) =>
  [...parts].reverse().join(`${comment} my own work\n`).replace(/\w+/g, (word) => (names.includes(word) ? `my_${[...word].reverse().join("")}` : word));

const cppHead = "#include <cstdio>\n#include <queue>\n#include <vector>\nusing namespace std;\n";
const cppParts = [
  `vector<vector<pair<int, int>>> readGraph(int n, int m) {
  vector<vector<pair<int, int>>> graph(n + 1);
  for (int i = 0; i < m; i++) {
    int from, to, cost;
    scanf("%d %d %d", &from, &to, &cost);
    graph[from].push_back({to, cost});
    graph[to].push_back({from, cost});
  }
  return graph;
}
`,
  `vector<long long> distances(const vector<vector<pair<int, int>>>& graph) {
  vector<long long> best(graph.size(), -1);
  priority_queue<pair<long long, int>> open;
  open.push({0, 1});
  while (!open.empty()) {
    auto [cost, at] = open.top();
    open.pop();
    if (best[at] >= 0) continue;
    best[at] = -cost;
    for (auto [to, step] : graph[at]) open.push({cost - step, to});
  }
  return best;
}
`,
];
const cppMain = 'int main() {\n  int n, m;\n  scanf("%d %d", &n, &m);\n  printf("%lld\\n", distances(readGraph(n, m))[n]);\n}\n';
const cppNames = ["readGraph", "distances", "graph", "from", "to", "cost", "best", "open", "at", "step", "n", "m", "i"];

export const cpp = {
  name: "a.cpp",
  original: cppHead + cppParts.join("") + cppMain,
  copy: cppHead + disguised([cppMain, ...cppParts], cppNames, "//").replaceAll(" {\n", "\n{\n"),
  // The same algorithm, as another would write it.
  independent: `#include <iostream>
#include <set>
#include <vector>
using namespace std;
const long long INF = 1e18;
vector<pair<int, int>> adj[100005];
long long d[100005];
int main() {
  int n, m;
  cin >> n >> m;
  for (int i = 0; i < m; i++) {
    int a, b, w;
    cin >> a >> b >> w;
    adj[a].push_back({b, w});
    adj[b].push_back({a, w});
  }
  for (int i = 2; i <= n; i++) d[i] = INF;
  set<pair<long long, int>> s = {{0, 1}};
  while (!s.empty()) {
    int u = s.begin()->second;
    s.erase(s.begin());
    for (auto e : adj[u]) {
      if (d[u] + e.second < d[e.first]) {
        s.erase({d[e.first], e.first});
        d[e.first] = d[u] + e.second;
        s.insert({d[e.first], e.first});
      }
    }
  }
  cout << (d[n] == INF ? -1 : d[n]) << endl;
}
`,
  tiny: "#include <iostream>\nusing namespace std;\nint main() {\n  ios::sync_with_stdio(false);\n  cin.tie(nullptr);\n  long long a, b;\n  cin >> a >> b;\n  cout << a + b << endl;\n  return 0;\n}\n",
};

const pythonParts = [
  'def main():\n    n, m = map(int, input().split())\n    print(distances(read_graph(n, m)).get(n, -1))\n',
  `def read_graph(n, m):
    graph = [[] for _ in range(n + 1)]
    for _ in range(m):
        source, to, cost = map(int, input().split())
        graph[source].append((to, cost))
        graph[to].append((source, cost))
    return graph
`,
  `def distances(graph):
    best, open = {}, [(0, 1)]
    while open:
        cost, at = heapq.heappop(open)
        if at in best:
            continue
        best[at] = cost
        for to, step in graph[at]:
            heapq.heappush(open, (cost + step, to))
    return best
`,
];

export const python = {
  name: "a.py",
  original: `import heapq\n${pythonParts.join("")}main()\n`,
  copy: `import heapq\n${disguised(pythonParts, [...cppNames, "read_graph", "source"], "#")}main()\n`.replaceAll("\n", "\r\n"),
  independent: `from heapq import heappop, heappush
n, m = map(int, input().split())
adj = {v: [] for v in range(1, n + 1)}
for i in range(m):
    a, b, w = map(int, input().split())
    adj[a].append((b, w))
    adj[b].append((a, w))
d = [float("inf")] * (n + 1)
d[1] = 0
q = [(0, 1)]
while len(q) > 0:
    du, u = heappop(q)
    for v, w in adj[u]:
        if du + w < d[v]:
            d[v] = du + w
            heappush(q, (d[v], v))
print(-1 if d[n] == float("inf") else d[n])
`,
  tiny: "n = int(input())\nvalues = list(map(int, input().split()))\nbest = values[0]\nfor x in values:\n    if x > best:\n        best = x\nprint(best)\n",
};

// A contest of packages, which `files` change. Comparing waits for no verdict.
export async function startCopying(t, usernames, { files, tasks = ["roads"] } = {}) {
  const args = tasks.flatMap((id) => ["--task", writePackage(t, plainPackage(files), id)]);
  const contest = await startContest(t, { usernames, args, judges: 1, contest: { tasks: tasks.map((id) => ({ id })) } });
  return {
    ...contest,
    send: (username, name, text, task = tasks[0]) => contest.users[username].upload("", { task, files: [{ name, text }] }),
    async similar() {
      const found = await contest.organiser.get(`${contestPath}/similar`);
      assertFits("similar_uploads", found);
      assert.deepEqual(found.unread, []);
      return found;
    },
  };
}
