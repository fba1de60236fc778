// CodeMirror is larger than all the rest, so pages take its components from here.
import "./editor.css";
import { lazy } from "../ui/lazy";

export const Editor = lazy(
  async () => (await import("./editor")).Editor,
  () => <div class="code-view editable" />,
);

export const Difference = lazy(async () => (await import("./difference")).Difference);
