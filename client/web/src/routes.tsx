// Which page each address shows.
import { Route, Switch } from "wouter-preact";

import { t } from "./core/i18n";
import { AttemptPage } from "./pages/attempt";
import { ContestPage } from "./pages/contest/contest";
import { ProjectorPage } from "./pages/contest/projector";
import { StandingsPage } from "./pages/contest/standings";
import { HistoryPage } from "./pages/history";
import { HomePage } from "./pages/home";
import { LoginPage } from "./pages/login";
import { forOrganisers, organisersPage } from "./pages/organise/organisers_only";
import { ContestPlayPage, JoinPage, PlayPage } from "./pages/play";
import { StudentPage } from "./pages/season/student";
import { SeasonPage } from "./pages/season/table";
import { ContestTaskPage, TaskView } from "./pages/task";
import { ReplayPage } from "./replay/page";
import { Page } from "./ui/page";

const ContestFormPage = organisersPage((pages) => pages.ContestFormPage);
const ControlRoomPage = organisersPage((pages) => pages.ControlRoomPage);
const LibraryPage = organisersPage((pages) => pages.LibraryPage);
const LibraryTaskPage = organisersPage((pages) => pages.LibraryTaskPage);
const OrganisePage = organisersPage((pages) => pages.OrganisePage);
const RevealPage = organisersPage((pages) => pages.RevealPage);
const SeasonTasksPage = organisersPage((pages) => pages.SeasonTasksPage);
const SimilarPage = organisersPage((pages) => pages.SimilarPage);
const SlipsPage = organisersPage((pages) => pages.SlipsPage);

export function Routes() {
  return (
    <Switch>
      <Route path="/" component={HomePage} />
      <Route path="/login" component={LoginPage} />
      <Route path="/tasks/:task">{({ task }) => <TaskView task={task} />}</Route>
      <Route path="/contests/:contest/tasks/:task">{({ contest, task }) => <ContestTaskPage contest={contest} task={task} />}</Route>
      <Route path="/history/:username?">{({ username }) => <HistoryPage username={username} />}</Route>
      <Route path="/attempts/:id">{({ id }) => <AttemptPage id={id} />}</Route>

      <Route path="/play/:id">{({ id }) => <PlayPage id={id} />}</Route>
      <Route path="/contests/:contest/play/:id">{({ contest, id }) => <ContestPlayPage contest={contest} id={id} />}</Route>
      <Route path="/join/:code?">{({ code }) => <JoinPage code={code} />}</Route>
      <Route path="/replay/:id">{({ id }) => <ReplayPage id={id} />}</Route>

      <Route path="/contests/:id">{({ id }) => <ContestPage id={id} />}</Route>
      <Route path="/contests/:id/standings">{({ id }) => <StandingsPage id={id} />}</Route>
      <Route path="/contests/:id/standings/projector">{({ id }) => <ProjectorPage id={id} />}</Route>

      <Route path="/seasons/:id">{({ id }) => <SeasonPage id={id} />}</Route>
      <Route path="/seasons/:id/students/:username">{({ id, username }) => <StudentPage id={id} username={username} />}</Route>
      <Route path="/seasons/:id/students/:username/full">{({ id, username }) => forOrganisers(<StudentPage id={id} username={username} isFull />)}</Route>
      <Route path="/seasons/:id/full">{({ id }) => forOrganisers(<SeasonPage id={id} isFull />)}</Route>
      <Route path="/seasons/:id/tasks">{({ id }) => forOrganisers(<SeasonTasksPage id={id} />)}</Route>

      <Route path="/contests/:id/standings/full">{({ id }) => forOrganisers(<StandingsPage id={id} isFull />)}</Route>
      <Route path="/organise">{() => forOrganisers(<OrganisePage />)}</Route>
      <Route path="/organise/:id">{({ id }) => forOrganisers(<ControlRoomPage id={id} />)}</Route>
      <Route path="/organise/:id/reveal">{({ id }) => forOrganisers(<RevealPage id={id} />)}</Route>
      <Route path="/organise/:id/similar">{({ id }) => forOrganisers(<SimilarPage id={id} />)}</Route>
      <Route path="/new-contest">{() => forOrganisers(<ContestFormPage />)}</Route>
      <Route path="/organise/:id/edit">{({ id }) => forOrganisers(<ContestFormPage id={id} />)}</Route>
      <Route path="/organise/:id/copy/:copy">{({ id, copy }) => forOrganisers(<ContestFormPage id={id} copy={copy} />)}</Route>
      <Route path="/library">{() => forOrganisers(<LibraryPage />)}</Route>
      <Route path="/library/:id">{({ id }) => forOrganisers(<LibraryTaskPage id={id} />)}</Route>
      <Route path="/slips">{() => forOrganisers(<SlipsPage />)}</Route>

      <Route>
        <Page title={t("There is no such page")}>{t("Check the address, or go to the home page.")}</Page>
      </Route>
    </Switch>
  );
}
