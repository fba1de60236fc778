// Who can see an account's attempt or session, and the button that changes it.
import { post } from "../core/api";
import { rich, t } from "../core/i18n";
import { login } from "../core/identity";
import { useAction } from "../core/resource";
import { href } from "../core/router";
import { ErrorNotice, Pending } from "./page";

// A record that is refused may be private.
export function PendingRecord({ error }: { error?: Error }) {
  return (
    <>
      <Pending error={error} />
      {error && !login.value && (
        <p>
          {rich("If it was played with an account, <link>log in</link> and open this address again.", { link: (text) => <a href={href("login")}>{text}</a> })}
        </p>
      )}
    </>
  );
}

interface SharingProps {
  // Of the record, below /api/v1.
  path: string;
  record: { user: string; shared?: boolean };
  onChange: () => void;
}

export function Sharing({ path, record: { shared, user }, onChange }: SharingProps) {
  const action = useAction();
  const viewer = login.value?.user;
  const isAuthor = viewer?.username === user;
  if (shared === undefined || !(isAuthor || (shared && viewer?.organiser))) return null;
  const change = () => action.run(() => post(`${path}/${shared ? "unshare" : "share"}`).then(onChange));
  return (
    <section class="card stack" aria-label={t("Sharing")}>
      <p role="status">{shared ? t("Anyone who has this page's address can see it.") : t("This is private: the organisers and you can see it.")}</p>
      <button onClick={change}>{shared ? t("Stop sharing") : t("Share")}</button>
      <ErrorNotice error={action.error} />
    </section>
  );
}
