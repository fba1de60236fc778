import type { ComponentType, JSX } from "preact";

import "./organise.css";
import { rich, t } from "../../core/i18n";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import { lazy } from "../../ui/lazy";
import { Page } from "../../ui/page";

// One of pages.ts, which is fetched when it is first opened, and is English in any language.
export function organisersPage<Props extends object>(pick: (pages: typeof import("./pages")) => ComponentType<Props>) {
  return lazy<Props>(async () => {
    const Picked = pick(await import("./pages"));
    return (props) => (
      <div lang="en">
        <Picked {...props} />
      </div>
    );
  });
}

// Organisers get the page, and anyone else is told how to become one.
export function forOrganisers(page: JSX.Element) {
  if (login.value?.user.organiser) return page;
  return (
    <Page title={t("For organisers")}>
      <div class="card stack">
        <p>{t("This page needs an organiser's account. To make one, run this where the server runs, with its data folder:")}</p>
        <pre tabIndex={0}>parley-server users add NAME --organiser</pre>
        <p>{rich("It prints the password. Then <link>log in</link> with it.", { link: (text) => <a href={href("login")}>{text}</a> })}</p>
      </div>
    </Page>
  );
}
