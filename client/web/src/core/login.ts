// Logging in and out.
import { get, post } from "./api";
import { isLoginEnded, login } from "./identity";
import { href, navigate } from "./router";
import type { Login } from "./types";

const checkMs = 5000;

// It leads back to the page that the login page was opened from, or else to Home.
export async function logIn(username: string, password: string): Promise<void> {
  // With a token, a mistyped password would be taken for the end of that login.
  login.value = await post<Login>("login", { username, password }, true);
  isLoginEnded.value = false;
  if (location.hash === href("login")) location.hash = history.state?.from || href();
}

// The history's entry keeps it through a reload, and through Back and Forward.
function noteWayBack({ oldURL }: HashChangeEvent): void {
  if (location.hash === href("login") && !history.state?.from) history.replaceState({ from: new URL(oldURL).hash }, "");
}

// The browser forgets the login at once, even if the server cannot be told.
export function logOut(): void {
  post("logout").catch(() => undefined);
  login.value = null;
  navigate();
}

async function followRename(known: Login): Promise<void> {
  const { user } = await get<Pick<Login, "user">>("me");
  const isRenamed = user.username !== known.user.username || user.name !== known.user.name;
  if (isRenamed && login.value?.token === known.token) login.value = { ...known, user };
}

// A refused request ends a revoked login, and some pages would make none.
export function watchLogin(): void {
  const check = () => {
    if (login.value && !document.hidden) followRename(login.value).catch(() => undefined);
  };
  addEventListener("hashchange", noteWayBack);
  setInterval(check, checkMs);
  document.addEventListener("visibilitychange", check);
}
