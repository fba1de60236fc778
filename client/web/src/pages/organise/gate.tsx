import type { ComponentChildren } from "preact";

import "./organise.css";
import { login } from "../../core/identity";
import { href } from "../../core/router";
import { Page } from "../../ui/page";

// Shows its children to organisers, and to anyone else how to become one.
export function OrganisersOnly({ children }: { children: ComponentChildren }) {
  if (login.get()?.user.organiser) return <>{children}</>;
  return (
    <Page title="For organisers">
      <div class="card stack">
        <p>This page needs an organiser's account. To make one, run this where the server runs, with its data folder:</p>
        <pre>parley-server users add NAME --organiser</pre>
        <p>
          It prints the password. Then <a href={href("login")}>log in</a> with it.
        </p>
      </div>
    </Page>
  );
}
