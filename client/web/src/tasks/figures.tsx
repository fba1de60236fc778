// An example of each built-in task, for its statement and, compact, for its card on the home page.
import type { JSX } from "preact";

import { CardRowPicture } from "./cards/picture";
import { PixelGridPicture, type Pixel } from "./dashed-line/picture";
import "./figures.css";
import { PolygonPicture } from "./triangulation/picture";

interface Figure {
  caption: string;
  picture: (hasLegend: boolean) => JSX.Element;
}

const dashes = [..."11111000001111100000111"].flatMap((digit, x): Pixel[] => (digit === "1" ? [[x, 0]] : []));

const figures = new Map<string, Figure>([
  [
    "triangulation",
    {
      caption: "A triangulation with n = 7. The diagonal (1,5), at distance 2, is the closest to vertex 0.",
      picture: (hasLegend) => (
        <PolygonPicture n={7} secret={[[0, 5], [1, 5], [1, 4], [2, 4]]} closest={[[1, 5]]} hasLegend={hasLegend} />
      ),
    },
  ],
  [
    "cards",
    {
      caption: "The first nine positions. The second player has turned two wrong cards, and then the target, 17.",
      picture: (hasLegend) => (
        <CardRowPicture
          cards={[null, 40, null, null, 8, null, 17, null, null]}
          marks={{ 1: "turned", 4: "turned", 6: "found" }}
          hasLegend={hasLegend}
        />
      ),
    },
  ],
  [
    "dashed-line",
    {
      caption: "The right picture for length 23, with the turtle heading right.",
      picture: (hasLegend) => (
        <PixelGridPicture
          painted={dashes}
          turtle={{ x: 22, y: 0, heading: 90, pen_is_down: true }}
          hasLegend={hasLegend}
        />
      ),
    },
  ],
]);

// `task` is the task's id.
export function TaskFigure({ task, compact = false }: { task: string; compact?: boolean }) {
  const figure = figures.get(task);
  if (!figure) return null;
  return (
    <figure class={`task-figure ${compact ? "compact" : ""}`} aria-hidden={compact}>
      {figure.picture(!compact)}
      {!compact && <figcaption>{figure.caption}</figcaption>}
    </figure>
  );
}
