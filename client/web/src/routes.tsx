// Which page each address shows. Addresses are after the "#", so that any path prefix works.
import type { JSX } from "preact";

import { LoginPage } from "./pages/login";
import { JoinPage, PlayPage } from "./pages/play";
import { Page } from "./ui/page";

type Route = [pattern: string, show: (...variables: string[]) => JSX.Element];

const routes: Route[] = [
  // Tasks and attempts
  ["login", () => <LoginPage />],

  // Playing and replays
  ["play/*", (id) => <PlayPage id={id} />],
  ["join", () => <JoinPage />],
  ["join/*", (code) => <JoinPage code={code} />],

  // Contests
];

export function pageFor(segments: string[]): JSX.Element {
  for (const [pattern, show] of routes) {
    const parts = pattern.split("/").filter((part) => part !== "");
    const fits = (part: string, i: number) => part === "*" || part === segments[i];
    if (parts.length === segments.length && parts.every(fits)) {
      return show(...segments.filter((_, i) => parts[i] === "*"));
    }
  }
  return <Page title="There is no such page">Check the address, or go to the home page.</Page>;
}
