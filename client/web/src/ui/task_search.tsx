// Narrows a list of tasks that has grown long.
import { useState } from "preact/hooks";

import { t } from "../core/i18n";
import { Input } from "./form";

const maxWithoutSearch = 8;

interface Named {
  id: string;
  title: string;
}

// So that "ciara" finds "Čiara".
const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function useTaskSearch(tasks: Named[]) {
  const [typed, setTyped] = useState("");
  const matches = ({ id, title }: Named) => plain(`${title} ${id}`).includes(plain(typed.trim()));
  const field = (tasks.length > maxWithoutSearch || typed !== "") && (
    <Input
      label={t("Find a task")}
      hint={tasks.some(matches) ? undefined : t("No task has that in its name.")}
      type="search"
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
      // Enter must not send a form around it.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
  return { field, matches };
}
