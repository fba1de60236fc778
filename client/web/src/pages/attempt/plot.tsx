// Queries against the size of each case, with the line under which a case gets full marks.
import { api } from "../../core/api";
import { t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { PlotPoint } from "../../core/types";
import { toneOf, type Tone } from "../../ui/verdict";

const frame = { left: 44, right: 328, top: 24, bottom: 224 };

const marks: Record<Tone, { shape: string; label: () => string }> = {
  good: { shape: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", label: () => t("full marks") },
  partial: { shape: "M0-4.5 4.5 3.5h-9Z", label: () => t("partial") },
  bad: { shape: "M-3.5-3.5l7 7m0-7-7 7", label: () => t("failed") },
  neutral: { shape: "M-4 0h8", label: () => t("not judged") },
};

// Round numbers from 0 to at least `most`.
export function ticksUpTo(most: number): number[] {
  const rough = Math.max(1, most / 5);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, i) => i * step);
}

function Chart({ points, sizeName }: { points: PlotPoint[]; sizeName: string }) {
  const sizes = ticksUpTo(Math.max(...points.map((point) => point.size)));
  const counts = ticksUpTo(Math.max(...points.flatMap((point) => [point.queries, point.full_marks_queries])));
  const x = (size: number) => frame.left + ((frame.right - frame.left) * size) / Math.max(...sizes);
  const y = (count: number) => frame.bottom - ((frame.bottom - frame.top) * count) / Math.max(...counts);
  const line = [...points].sort((a, b) => a.size - b.size).map((point) => `${x(point.size)},${y(point.full_marks_queries)}`);
  const above = points.filter((point) => point.queries > point.full_marks_queries).length;
  return (
    <svg viewBox="0 0 344 262" role="group" aria-label={t("{above} of {count, plural, one {# case is} other {# cases are}} above the full-marks line", { above, count: points.length })}>
      {counts.map((count) => (
        <>
          <path class="plot-grid" d={`M${frame.left} ${y(count)}H${frame.right}`} />
          <text x={frame.left - 7} y={y(count) + 4} text-anchor="end">
            {count}
          </text>
        </>
      ))}
      {sizes.map((size) => (
        <text x={x(size)} y={frame.bottom + 18} text-anchor="middle">
          {size}
        </text>
      ))}
      <text x={2} y={10}>
        {t("queries")}
      </text>
      <text x={(frame.left + frame.right) / 2} y={frame.bottom + 35} text-anchor="middle">
        {sizeName}
      </text>
      <polyline class="plot-line" points={line.join(" ")} />
      {points.map(({ id, size, queries, verdict }) => (
        <a href={href("replay", id)} tabindex={-1}>
          <title>{t("{name} = {size}, queries: {queries}", { name: sizeName, size, queries })}</title>
          <path class={`plot-mark ${toneOf(verdict)}`} d={marks[toneOf(verdict)].shape} transform={`translate(${x(size)} ${y(queries)})`} />
        </a>
      ))}
    </svg>
  );
}

export function QueryPlot({ attempt, sizeName }: { attempt: string; sizeName: string }) {
  const points = useResource<{ points: PlotPoint[] }>(api`attempts/${attempt}/plot`).data?.points ?? [];
  const tones = new Set(points.map(({ verdict }) => toneOf(verdict)));
  return points.length === 0 ? null : (
    <section class="card plot">
      <h2>{t("Queries against {name}", { name: sizeName })}</h2>
      <Chart points={points} sizeName={sizeName} />
      <div class="row plot-key">
        <span>
          <svg viewBox="-6 -6 12 12" aria-hidden="true">
            <path class="plot-line" d="M-6 0H6" />
          </svg>
          {t("most for full marks")}
        </span>
        {[...tones].map((tone) => (
          <span>
            <svg viewBox="-6 -6 12 12" aria-hidden="true">
              <path class={`plot-mark ${tone}`} d={marks[tone].shape} />
            </svg>
            {marks[tone].label()}
          </span>
        ))}
      </div>
    </section>
  );
}
