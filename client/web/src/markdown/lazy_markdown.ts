// Markdown and KaTeX are larger than all the pages together, so only a statement fetches them.
import "./markdown.css";
import { lazy } from "../ui/lazy";

export const Markdown = lazy(async () => (await import("./markdown")).Markdown);
