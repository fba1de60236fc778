import { render } from "preact";
import { Router } from "wouter-preact";
import { useHashLocation } from "wouter-preact/use-hash-location";

import "./ui/base.css";
import { App } from "./app";
import { followLanguage } from "./core/language";
import { watchLogin } from "./core/login";

watchLogin();
const root = document.getElementById("app");
void followLanguage().then(() => root && render(<Router hook={useHashLocation}><App /></Router>, root));
