// Typed commands move the turtle, and the judge says what they paint.
import { t } from "../../core/i18n";
import type { BoardProps } from "../../play/board";
import { CommandBox } from "../../play/command_box";
import { PixelGridPicture, type Pixel, type Turtle } from "./picture";

type Props = BoardProps<unknown, { missing: Pixel[]; extra: Pixel[] }>;

export function DashedLineBoard(props: Props) {
  const { turn, progress, isActive, secret } = props;
  const length = Number(turn.args[0]);
  const drawings = progress.map(({ drawing }) => drawing as Turtle & { painted: Pixel[]; calls_left: number; steps_left: number });
  const latest = drawings.at(-1);
  const painted = new Map(drawings.flatMap((drawing) => drawing.painted).map((pixel) => [String(pixel), pixel]));
  // The grid has room for the whole line from the start, so it stands still.
  const angle = ((drawings[0]?.heading ?? 0) * Math.PI) / 180;
  const farEnd: Pixel = [Math.round(length * Math.sin(angle)), Math.round(length * Math.cos(angle))];
  return (
    <>
      <h2>{t("Draw a dashed line, {length, plural, one {# pixel} other {# pixels}} long", { length })}</h2>
      {isActive && <p>{t("Dashes of 5 pixels and gaps of 5. If the line would end in a gap, paint that gap too.")}</p>}
      <PixelGridPicture
        painted={[...painted.values()]}
        turtle={latest}
        room={[farEnd]}
        missing={secret?.scene.missing}
        extra={secret?.scene.extra}
        focus={secret?.scene.extra[0] ?? secret?.scene.missing[0]}
      />
      {isActive && progress.at(-1)?.score === 0 && (
        <p class="notice partial" role="status">
          {t("A pixel is painted that should not be. Finish to see which one.")}
        </p>
      )}
      {isActive && latest && (
        <p class="muted">
          {t("{calls, plural, one {# command} other {# commands}} and {steps, plural, one {# step} other {# steps}} of travel left. Using more loses the game.", {
            calls: latest.calls_left,
            steps: latest.steps_left,
          })}
        </p>
      )}
      {isActive && <CommandBox {...props} example="forward 4" finish={t("Finish the line")} />}
    </>
  );
}
