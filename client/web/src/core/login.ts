// Logging in and out.
import { post } from "./api";
import { login, type Login } from "./identity";
import { navigate } from "./router";

export async function logIn(username: string, password: string): Promise<void> {
  login.set(await post<Login>("login", { username, password }));
}

// The browser forgets the login at once, even if the server cannot be told.
export function logOut(): void {
  post("logout").catch(() => undefined);
  login.set(null);
  sessionStorage.clear(); // drafts of solutions are not for the next one at this computer
  navigate();
}
