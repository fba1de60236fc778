// Logging in and out.
import { get, post } from "./api";
import { login } from "./identity";
import { navigate } from "./router";
import type { Login } from "./types";

const checkMs = 5000;

export async function logIn(username: string, password: string): Promise<void> {
  login.value = await post<Login>("login", { username, password });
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
  setInterval(check, checkMs);
  document.addEventListener("visibilitychange", check);
}
