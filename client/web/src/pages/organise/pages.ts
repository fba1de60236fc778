// The pages that only organisers open. They load together, so no student's browser fetches them.
export { LibraryPage } from "../library/library";
export { LibraryTaskPage } from "../library/library_task";
export { SeasonTasksPage } from "../season/tasks";
export { ContestFormPage } from "./contest_form";
export { ControlRoomPage } from "./control_room";
export { OrganisePage } from "./organise";
export { RevealPage } from "./reveal";
export { SimilarPage } from "./similar";
export { SlipsPage } from "./slips";
