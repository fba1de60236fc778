// How the projector's rows fill its screen: in the largest letters that fit, and on several pages
// where those would be too small to read.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

// As in projector.css.
const rowEm = 2;
const headEm = 2.1;
const gapEm = 1;

interface Room {
  widthPx: number;
  heightPx: number;
  // What a table needs to show all its digits.
  tableEm: number;
}

export interface Fit {
  pages: number;
  columns: number;
  rowsInColumn: number;
  fontPx: number;
}

function fitOn(pages: number, rows: number, { widthPx, heightPx, tableEm }: Room, columnChoices: number[]): Fit {
  const fits = columnChoices.map((columns) => {
    const rowsInColumn = Math.max(1, Math.ceil(rows / pages / columns));
    const fontPx = Math.min(heightPx / 20, heightPx / (headEm + rowsInColumn * rowEm), widthPx / (columns * (tableEm + gapEm) - gapEm));
    return { pages: Math.max(1, Math.ceil(rows / rowsInColumn / columns)), columns, rowsInColumn, fontPx };
  });
  return fits.reduce((best, fit) => (fit.fontPx > best.fontPx ? fit : best));
}

function fitOf(rows: number, room: Room, columnChoices: number[]): Fit {
  const leastPx = Math.min(Math.max(17, room.heightPx / 40), fitOn(1, 1, room, columnChoices).fontPx);
  for (let pages = 1; ; pages++) {
    const fit = fitOn(pages, rows, room, columnChoices);
    if (fit.fontPx >= leastPx) return fit;
  }
}

// `area` is for the element that holds the tables.
export function useFit(rows: number, columnChoices = [1, 2, 3]) {
  const area = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Room>({ widthPx: innerWidth, heightPx: innerHeight, tableEm: 16 });
  const fit = fitOf(rows, room, columnChoices);

  useLayoutEffect(() => {
    const element = area.current;
    if (!element) return;
    const measure = () => setRoom((known) => ({ ...known, widthPx: element.clientWidth, heightPx: element.clientHeight }));
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  // A table cuts nothing, so one that is wider than its column tells how wide it must be.
  useLayoutEffect(() => {
    const tooWide = [...(area.current?.querySelectorAll("table") ?? [])].filter((table) => table.offsetWidth > (table.parentElement?.offsetWidth ?? 0));
    const tableEm = Math.ceil(Math.max(0, ...tooWide.map((table) => table.offsetWidth)) / Math.max(fit.fontPx, 10));
    if (tableEm > room.tableEm) setRoom((known) => ({ ...known, tableEm }));
  });

  return { area, ...fit };
}
