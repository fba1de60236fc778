// Who is at this browser. The token is no cookie: it is sent only by this page's own code, so
// another site cannot act with it.
import { storedSignal } from "./stored";
import type { Login } from "./types";

export const login = storedSignal<Login | null>("login", null);
// The server has ended the last login, and nobody has logged in or dismissed the notice since.
export const isLoginEnded = storedSignal("login-ended", false);
export const guestName = storedSignal("guest", "guest");
