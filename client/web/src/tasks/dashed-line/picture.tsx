// An enlarged grid of pixels, with x to the right and y upwards. It draws what it is told, and knows no
// rule. A picture that is too big to show its pixels is shown in part, until the whole is asked for.
import { useState } from "preact/hooks";

import { t } from "../../core/i18n";
import { Legend, LegendEntry } from "../legend";
import "./picture.css";

export type Pixel = readonly [number, number];

export interface Turtle {
  x: number;
  y: number;
  // In degrees: 0 is up and 90 is right.
  heading: number;
  pen_is_down: boolean;
}

export interface PixelGridProps {
  painted: readonly Pixel[];
  missing?: readonly Pixel[];
  extra?: readonly Pixel[];
  // Shaded, as a pattern to follow.
  expected?: readonly Pixel[];
  turtle?: Turtle;
  // More pixels to keep in view, so that the grid stands still while a drawing grows.
  room?: readonly Pixel[];
  // The middle of a partial view. By default it is the turtle.
  focus?: Pixel;
  hasLegend?: boolean;
}

interface View {
  left: number;
  top: number;
  width: number;
  height: number;
}

const margin = 2;
const closeUp = { width: 48, height: 32 };
const maxRuledWidth = 120;

// In SVG's coordinates, where y grows downwards. It is wider than high, and never a mere strip.
function viewOf(pixels: readonly Pixel[]): View {
  let [left, right, top, bottom] = [0, 0, 0, 0];
  for (const [x, y] of pixels) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, -y), Math.max(bottom, -y)];
  }
  const [across, down] = [right - left + 1, bottom - top + 1];
  const width = Math.ceil(Math.max(across + 2 * margin, 1.5 * (down + 2 * margin), 17));
  const height = Math.ceil(Math.max(down + 2 * margin, width / 3));
  return { left: left - ((width - across) >> 1), top: top - ((height - down) >> 1), width, height };
}

function partOf(whole: View, [x, y]: Pixel): View {
  const height = Math.min(closeUp.height, whole.height);
  const start = (middle: number, size: number, from: number, wholeSize: number) =>
    Math.max(from, Math.min(middle - (size >> 1), from + wholeSize - size));
  return {
    left: start(x, closeUp.width, whole.left, whole.width),
    top: start(-y, height, whole.top, whole.height),
    width: closeUp.width,
    height,
  };
}

function rulingOf({ left, top, width, height }: View): string {
  const columns = Array.from({ length: width + 1 }, (_, i) => `M${left + i} ${top}v${height}`);
  const rows = Array.from({ length: height + 1 }, (_, i) => `M${left} ${top + i}h${width}`);
  return [...columns, ...rows].join("");
}

// Each is drawn from the top left corner of its pixel.
const shapes = {
  square: "h1v1h-1z",
  ring: "m.2 .5a.3 .3 0 1 0 .6 0a.3 .3 0 1 0-.6 0",
  cross: "m.25 .25l.5 .5m0-.5l-.5 .5",
};

function Pixels({ kind, at, transform }: { kind: string; at: readonly Pixel[]; transform?: string }) {
  const pathOf = (shape: string) => at.map(([x, y]) => `M${x} ${-y}${shape}`).join("");
  return (
    <g class={`pixels-${kind}`} transform={transform}>
      <path class="pixel-squares" d={pathOf(shapes.square)} />
      {kind === "missing" && <path class="pixel-signs" d={pathOf(shapes.ring)} />}
      {kind === "extra" && <path class="pixel-signs" d={pathOf(shapes.cross)} />}
    </g>
  );
}

// The tip of the arrow is ahead of the pen, so that it hides little of what was just painted.
function TurtleShape({ turtle, size = 1 }: { turtle: Turtle; size?: number }) {
  return (
    <g
      class={`turtle ${turtle.pen_is_down ? "pen-down" : ""}`}
      transform={`translate(${turtle.x + 0.5} ${0.5 - turtle.y}) rotate(${turtle.heading}) scale(${size})`}
    >
      <path d="M0-1.5.6-.45 0-.7-.6-.45z" />
      <circle r=".2" />
    </g>
  );
}

export function PixelGridPicture(props: PixelGridProps) {
  const { painted, missing = [], extra = [], expected = [], room = [], turtle, hasLegend = true } = props;
  const [wantsWhole, setWantsWhole] = useState(false);
  const turtlePixel: Pixel = [Math.round(turtle?.x ?? 0), Math.round(turtle?.y ?? 0)];
  const whole = viewOf([turtlePixel, ...painted, ...missing, ...extra, ...expected, ...room]);
  const isBig = whole.width > closeUp.width;
  const view = isBig && !wantsWhole ? partOf(whole, props.focus ?? turtlePixel) : whole;
  const { left, top, width, height } = view;
  const isInView = ([x, y]: Pixel) => x >= left && x < left + width && -y >= top && -y < top + height;
  const used = [
    { kind: "expected", count: expected.length, label: t("expected"), counted: t("{count} expected", { count: expected.length }) },
    { kind: "painted", count: painted.length, label: t("painted"), counted: t("{count} painted", { count: painted.length }) },
    { kind: "missing", count: missing.length, label: t("missing"), counted: t("{count} missing", { count: missing.length }) },
    { kind: "extra", count: extra.length, label: t("extra"), counted: t("{count} extra", { count: extra.length }) },
  ].filter(({ count }) => count > 0);
  const counts = used.map(({ counted }) => counted).join(", ");
  const isRuled = width <= maxRuledWidth;

  return (
    <div class={`pixel-grid ${isRuled ? "" : "far"}`}>
      <svg
        viewBox={`${left} ${top} ${width} ${height}`}
        role="img"
        aria-label={counts ? t("Pixels: {counts}", { counts }) : t("Pixels: none painted")}
      >
        <Pixels kind="expected" at={expected.filter(isInView)} />
        <Pixels kind="painted" at={painted.filter(isInView)} />
        {isRuled && <path class="pixel-ruling" d={rulingOf(view)} />}
        {isRuled && <rect class="pixel-start" width="1" height="1" />}
        {turtle && <TurtleShape turtle={turtle} size={Math.max(1, width / 36)} />}
        {/* Mistakes lie on top, as they are often just where the turtle has stopped. */}
        <Pixels kind="missing" at={missing.filter(isInView)} />
        <Pixels kind="extra" at={extra.filter(isInView)} />
      </svg>
      {hasLegend && (
        <Legend>
          <LegendEntry label={t("start")} sample={<rect class="pixel-start" x="5" y="1" width="14" height="14" />} />
          {used.map(({ kind, label }) => (
            <LegendEntry label={label} sample={<Pixels kind={kind} at={[[0, 0]]} transform="translate(5 1) scale(14)" />} />
          ))}
          {turtle && (
            <LegendEntry
              label={turtle.pen_is_down ? t("turtle, pen down") : t("turtle, pen up")}
              sample={<TurtleShape turtle={{ ...turtle, x: 4, y: -7.5, heading: 90 }} size={12} />}
            />
          )}
        </Legend>
      )}
      {isBig && (
        <button type="button" onClick={() => setWantsWhole(!wantsWhole)}>
          {wantsWhole ? t("Look closer") : t("Show the whole picture")}
        </button>
      )}
    </div>
  );
}
