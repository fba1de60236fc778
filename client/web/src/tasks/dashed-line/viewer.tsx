// A replay of dashed-line: what is painted so far over the right picture, and at the end what is missing.
import { useMemo } from "preact/hooks";

import { t } from "../../core/i18n";
import type { ViewerProps } from "../../replay/types";
import { type Pixel, PixelGridPicture, type Turtle } from "./picture";

type Props = ViewerProps<
  unknown,
  { expected: Pixel[]; missing: Pixel[]; extra: Pixel[] },
  Turtle & { painted: Pixel[] }
>;

interface Stroke {
  pixel: Pixel;
  step: number;
  isExtra: boolean;
}

// Each painted pixel once, with the move that first painted it.
function strokesOf({ frames, scene }: Props["replay"]): Stroke[] {
  const extra = new Set(scene.extra.map(String));
  const strokes = new Map<string, Stroke>();
  for (const [step, { drawing }] of frames.entries()) {
    for (const pixel of drawing.painted) {
      const key = String(pixel);
      if (!strokes.has(key)) strokes.set(key, { pixel, step, isExtra: extra.has(key) });
    }
  }
  return [...strokes.values()];
}

function nearestToStart(pixels: Pixel[]): Pixel | undefined {
  return [...pixels].sort((one, other) => Math.hypot(...one) - Math.hypot(...other))[0];
}

export function DashedLineViewer({ replay, step }: Props) {
  const { frames, scene } = replay;
  const strokes = useMemo(() => strokesOf(replay), [replay]);
  const room = useMemo(
    () => [...scene.extra, ...frames.map(({ drawing }): Pixel => [Math.round(drawing.x), Math.round(drawing.y)])],
    [replay],
  );
  const soFar = (isExtra: boolean) =>
    strokes.filter((stroke) => stroke.step <= step && stroke.isExtra === isExtra).map(({ pixel }) => pixel);
  const isOver = step === frames.length - 1;
  const extra = soFar(true);
  const missing = isOver ? scene.missing : [];
  const showsFault = isOver || step === replay.first_mistake;
  return (
    <>
      <PixelGridPicture
        painted={soFar(false)}
        extra={extra}
        missing={missing}
        expected={scene.expected}
        turtle={frames[step]?.drawing}
        room={room}
        focus={showsFault ? nearestToStart([...extra, ...missing]) : undefined}
      />
      <p class="viewer-note">
        {isOver
          ? t("{extra, plural, one {# extra pixel} other {# extra pixels}} and {missing} missing", { extra: extra.length, missing: missing.length })
          : t("{extra, plural, one {# extra pixel} other {# extra pixels}} so far", { extra: extra.length })}
      </p>
    </>
  );
}
