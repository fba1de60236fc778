// The way to each season, if there is any.
import { counted } from "../../core/format";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Seasons } from "../../core/types";

export function SeasonLinks() {
  const seasons = useResource<Seasons>("seasons").data?.seasons ?? [];
  return seasons.length === 0 ? null : (
    <section class="home-section">
      <h2>Seasons</h2>
      <ul class="plain-list row">
        {seasons.map(({ id, name, contests }) => (
          <li key={id} class="card">
            <a href={href("seasons", id)}>
              <strong>{name}</strong>
            </a>{" "}
            <span class="muted">{counted(contests.length, "contest", "contests")}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
