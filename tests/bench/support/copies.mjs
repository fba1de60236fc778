// Fills a database quickly, with copies of rows that a real server wrote.
import { select } from "../../end_to_end/support/uploads.mjs";

// SQL for a table of the numbers `i` from 1 to `count`.
export const numbers = (count) => `(WITH RECURSIVE copies(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM copies WHERE i < ${count}) SELECT i FROM copies)`;

// SQL that adds a row to the table for each that `from` gives. `changes` are SQL, and the other columns are those of `original`.
export async function copying(data, table, from, changes) {
  const columns = (await select(data, `SELECT name FROM pragma_table_info('${table}') WHERE name <> 'number'`)).flat();
  return `INSERT INTO ${table} (${columns}) SELECT ${columns.map((name) => changes[name] ?? `original.${name}`)} FROM ${from};\n`;
}
