// How the pages show each built-in task. Any other is played by typed commands, and replayed as plain moves.
import type { JSX } from "preact";

import { t } from "../core/i18n";
import type { BoardProps } from "../play/board";
import { PlainBoard } from "../play/command_box";
import type { ViewerProps } from "../replay/types";
import { CardsBoard } from "./cards/board";
import { CardRowPicture } from "./cards/picture";
import { CardsViewer } from "./cards/viewer";
import { DashedLineBoard } from "./dashed-line/board";
import { PixelGridPicture, type Pixel } from "./dashed-line/picture";
import { DashedLineViewer } from "./dashed-line/viewer";
import { TriangulationBoard } from "./triangulation/board";
import { PolygonPicture } from "./triangulation/picture";
import { TriangulationViewer } from "./triangulation/viewer";
import "./views.css";

// Each board and viewer states the JSON of its own task.
interface TaskView {
  introduction: string;
  // By the parameter's name: its label, and a value for a first game.
  params: Record<string, { label: string; first: number }>;
  optionLabels?: Record<string, string>;
  Board(props: BoardProps): JSX.Element;
  Viewer?(props: ViewerProps): JSX.Element;
  example?: (hasLegend: boolean) => JSX.Element;
  caption?: string;
}

const triangulation = (): TaskView => ({
  introduction:
    t("The judge has cut a polygon into triangles, and hidden the diagonals. Ask about as few as you can, then name one that is closest to vertex 0."),
  params: { n: { label: t("Vertices (n)"), first: 9 } },
  optionLabels: { adversary: t("Adversary"), partial_range: t("Partial range") },
  Board: TriangulationBoard,
  Viewer: TriangulationViewer,
  example: (hasLegend) => (
    <PolygonPicture n={7} secret={[[0, 5], [1, 5], [1, 4], [2, 4]]} closest={[[1, 5]]} hasLegend={hasLegend} />
  ),
  caption: t("A triangulation with n = 7. The diagonal (1,5), at distance 2, is the closest to vertex 0."),
});

const cards = (): TaskView => ({
  introduction:
    t("The first player sees the cards and may swap some. The second sees only their backs, and must find a target card. Once you can win, try it with fewer turns."),
  params: { S: { label: t("Swaps (S)"), first: 1 }, T: { label: t("Cards to turn (T)"), first: 51 } },
  Board: CardsBoard,
  Viewer: CardsViewer,
  example: (hasLegend) => (
    <CardRowPicture
      cards={[null, 40, null, null, 8, null, 17, null, null]}
      marks={{ 1: "turned", 4: "turned", 6: "found" }}
      hasLegend={hasLegend}
    />
  ),
  caption: t("The first nine positions. The second player has turned two wrong cards, and then the target, 17."),
});

const dashes = [..."11111000001111100000111"].flatMap((digit, x): Pixel[] => (digit === "1" ? [[x, 0]] : []));

const dashedLine = (): TaskView => ({
  introduction: t("Steer a turtle with typed commands, so that it paints a dashed line, right to the pixel."),
  params: { length: { label: t("Length"), first: 13 }, heading: { label: t("Heading (90 is right)"), first: 90 } },
  Board: DashedLineBoard,
  Viewer: DashedLineViewer,
  example: (hasLegend) => (
    <PixelGridPicture painted={dashes} turtle={{ x: 22, y: 0, heading: 90, pen_is_down: true }} hasLegend={hasLegend} />
  ),
  caption: t("The right picture for length 23, with the turtle heading right."),
});

const plain = (): TaskView => ({
  introduction: t("Type the calls that your program would make, and see what the judge answers."),
  params: {},
  Board: PlainBoard,
});

const views = new Map(Object.entries({ triangulation, cards, "dashed-line": dashedLine }));

export const viewOf = (task: string) => (views.get(task) ?? plain)();

// The task's example, for its statement and, compact, for its card on the home page.
export function TaskFigure({ task, compact = false }: { task: string; compact?: boolean }) {
  const { example, caption } = viewOf(task);
  if (!example) return null;
  return (
    <figure class={`task-figure ${compact ? "compact" : ""}`} aria-hidden={compact}>
      {example(!compact)}
      {!compact && <figcaption>{caption}</figcaption>}
    </figure>
  );
}
