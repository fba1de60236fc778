// The way to each season, if there is any.
import { t } from "../../core/i18n";
import { useResource } from "../../core/resource";
import { href } from "../../core/router";
import type { Seasons } from "../../core/types";

export function SeasonLinks() {
  const seasons = useResource<Seasons>("seasons").data?.seasons ?? [];
  return seasons.length === 0 ? null : (
    <section class="home-section">
      <h2>{t("Seasons")}</h2>
      <ul class="plain-list row">
        {seasons.map(({ id, name, contests }) => (
          <li key={id} class="card">
            <a href={href("seasons", id)}>
              <strong>{name}</strong>
            </a>{" "}
            <span class="muted">{t("{count, plural, one {# contest} other {# contests}}", { count: contests.length })}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
