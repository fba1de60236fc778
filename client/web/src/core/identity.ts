// Who is at this browser. The token is no cookie: it is sent only by this page's own code, so
// another site cannot act with it.
import { storedValue } from "./stored";

export interface User {
  username: string;
  name: string;
  organiser: boolean;
}

export interface Login {
  token: string;
  user: User;
}

export const login = storedValue<Login | null>("login", null);
export const guestName = storedValue("guest", "guest");
