// All that the server says to a student, as English ICU messages, by which recogniser.ts knows its
// texts. Spell each exactly as the server does. When the server's wording changes, keep the old
// one too if stored results have it.
//
// An argument is one word, unless its name ends in one of the kinds of `grammar` below, or of
// `shapes` in recogniser.ts. What is not in msg() has no words to translate.
import type { Grammar } from "./recogniser";

const msg = (message: string) => message;

// The built-in tasks' titles, functions, groups and options, and what Parley says of a package's.
const titlesAndSummaries = [
  msg("Card Trick"),
  msg("Dashed Line"),
  msg("Triangulation"),
  msg("Sees the row and makes up to S swaps. doSwap does not update this copy of the row."),
  msg("Swaps the cards at two positions."),
  msg("Turns up to T cards to find the target."),
  msg("The card at idx. Turning the target wins at once."),
  msg("a winning strategy exists"),
  msg("Draws the dashed line ahead of the turtle."),
  msg("Moves d pixel widths ahead, painting both ends."),
  msg("Moves d pixel widths backwards, painting both ends."),
  msg("Turns clockwise."),
  msg("Turns counter-clockwise."),
  msg("Later moves paint nothing."),
  msg("Later moves paint. The pen starts down."),
  msg("along an axis, length 1..10"),
  msg("along an axis, length 1 or more"),
  msg("along an axis, any length"),
  msg("any heading, any length"),
  msg("Returns a*n+b for a closest diagonal (a,b)."),
  msg("1 if (x,y) is a drawn diagonal, else 0."),
  msg("The judge fixes no drawing, and answers 0 whenever it can."),
  msg("A right answer after more than n queries scores 10 plus up to this much."),
  msg("Does what the statement asks."),
  msg("Reads standard input and writes standard output."),
  // Translators: What a group of cases holds.
  msg("every case"),
  // Translators: {list} names other groups of cases.
  msg("judged only if you pass {list}"),
  msg("the higher the score, the better"),
  msg("the lower the score, the better"),
  msg("The statement is closed until its contest starts."),
];

// Lines that Parley adds to a package's statement.
const packageLines = [
  msg("Sample input {n}"),
  msg("Sample output {n}"),
  msg("Sample interaction {n}"),
  msg("Your program reads the lines marked `<`, and writes those marked `>`."),
  msg("Only its first {size} KiB are shown."),
  msg("This task's package has no statement."),
];

// The right answer to a case of a built-in task.
const answers = [
  msg("card {card} was at position {position} after {swaps, plural, one {# swap} other {# swaps}}"),
  // Translators: A diagonal such as (1,5), and the number that stands for it.
  msg("{diagonal} at distance {distance}, returned as {value}"),
  // Translators: The right picture, after "The right answer:".
  msg("no pixel at all"),
  // Translators: {list} is like "0..4, 10..12".
  msg("the pixels at the steps {list}"),
  msg("the pixels at the steps {list}, and so on, {last}"),
];

const games = [
  // Translators: Before what was wrong with a call, as in "query 3: …".
  msg("{function} {n, number}: {sentence}"),
  msg("{function} cannot call this function; it may call {list}"),
  msg("{code} takes {count, plural, one {# argument} other {# arguments}}, not {given}"),
  msg("{code} takes {count, plural, one {# argument} other {# arguments}}, not {given} or more"),
  msg("{parameter} must be an integer, not {text}"),
  msg("{parameter} = {value} is outside {min}..{max}"),
  msg("{function} must return an integer, but returned {text}"),
  msg("{function} must return an integer, but returned nothing"),
  msg("no move came within the move deadline of {seconds, number} s"),
  msg("the case was not finished within the session deadline of {seconds, number} s"),
  msg("the client resigned"),
  msg("the game was given up"),
  msg("the moves do not finish the case"),
  msg("S allows only {swaps, plural, one {# swap} other {# swaps}}"),
  msg("S allows only {swaps, plural, one {# swap} other {# swaps}}; swapping a position with itself counts too"),
  msg("T allows only {guesses, plural, one {# guess} other {# guesses}}; {answer}"),
  msg("found card {card} with {swaps, plural, one {# swap} other {# swaps}} and {guesses, plural, one {# guess} other {# guesses}}"),
  msg("guessCard returned without turning the target, having used {used} of {guesses, plural, one {# guess} other {# guesses}}; {answer}"),
  msg("at most {count, plural, other {# calls}} are allowed, of all functions together"),
  msg("this move makes {steps, plural, other {# steps}} of travel, and at most {limit, number} are allowed"),
  msg("the picture for length {length} is right"),
  // Translators: {heading} is the turtle's direction, in degrees.
  msg("length {length}, heading {heading}: {flaw}"),
  msg("vertex {vertex} is outside 0..{last}"),
  msg("n = {n} allows at most {count, plural, other {# queries}}, one for each possible diagonal; sides and repeats count too"),
  // Translators: {mistake} is a clause that begins "which …".
  msg("solve returned {value}, {mistake}; a right answer is {answer}"),
  msg("solve returned {value}, {mistake}; in a drawing that fits all of your queries, a right answer is {answer}"),
  msg("found a closest diagonal with {count, plural, one {# query} other {# queries}}"),
  msg("found a closest diagonal with {count, plural, one {# query} other {# queries}}; full marks need at most {limit}"),
];

// Of a picture of Dashed Line.
const flaws = [
  "{firstFlaw}; {nextFlaw}",
  msg("a line was drawn for length 0, where even forward(0) paints too much"),
  msg("every dash is one pixel too long: a move paints both of its ends, so forward(4) paints 5"),
  msg("{count, plural, one {# missing pixel} other {# missing pixels}}: {list}"),
  msg("{count, plural, one {# extra pixel} other {# extra pixels}}: {list}"),
  // Translators: Each is a row of 1 and 0, where 1 is a painted pixel.
  msg("the line is {painted} and should be {right}"),
];

const mistakes = [
  // Translators: This and the like follow "solve returned 12,".
  msg("which is not a*{n}+b for two vertices a and b in 0..{last}"),
  msg("which means ({a},{b}), but that is one vertex, not a diagonal"),
  msg("which means ({a},{b}), but that is a side, not a diagonal"),
  msg("which means ({a},{b}), but that diagonal is not drawn"),
  msg("which means ({a},{b}), but that diagonal, at distance {distance}, is not a closest one"),
];

const compiling = [
  msg("the source does not compile"),
  msg("the source does not compile: {complaint}"),
  msg("the source does not compile: {complaint}; save the file as UTF-8, or remove that character"),
  msg("the source does not fit the task's grader: {text}"),
  msg("the source does not define `{code}`, which the task's grader calls; check the name and the parameters against the statement"),
  msg("the source has no main, and this task takes a whole program: `{code}`"),
  msg("the source has a main, but the task's grader brings its own; remove yours, and write only the functions that the statement names"),
  msg("the program has more than one main; keep one, or none if the task brings its own"),
  msg("the compiler was stuck, waiting for input; include only headers and your own files"),
  msg("the compiler needed more than its {seconds, number} s of CPU time or {size} MiB of memory; look for a template, macro, constant or included file that has no end, or a large array with initial values"),
  msg("the compiled program would be larger than the limit of {size} MiB: a global array with initial values, even just `{code}`, is stored whole in it; declare the array without them, and fill it as the program runs"),
];

const complaints = [
  "{text}",
  msg("the file ends too early; look for a missing `end;`"),
];

const running = [
  msg("process {n}: {sentence}"),
  msg("the program used more than its {seconds, number} s of CPU time; look for an endless loop, or a faster way"),
  msg("the program's {count, plural, other {# processes}} together used more than their {seconds, number} s of CPU time; look for an endless loop, or a faster way"),
  msg("the program used more than its {size} MiB of memory; {hint}"),
  msg("the program asked for more memory than it may have; {hint}"),
  msg("the program slept or was stuck for more than {seconds, number} s while the judge waited"),
  msg("the program asked so much that the judge's pauses add up to over {seconds, number} s"),
  msg("the program is waiting for input while the judge waits for it"),
  // Translators: {flush} is code, or a phrase such as "…, or flush() on your own writer".
  msg("the program is waiting for input while the judge waits for it: end each line and flush it (in {language}, with {flush}), and read a reply only when one is due"),
  msg("the program is waiting for input while the judge waits for it: end each line and flush it (with fflush(stdout) in C or C++, or the like in your language), and read a reply only when one is due"),
  msg("the program wrote more files, or larger ones, than it may"),
  msg("the program wrote a file that is larger than it may be"),
  msg("the program wrote more than {size} MiB"),
  msg("the program wrote more than its {size} MiB"),
  msg("the program wrote over {size} MiB more than the judge read"),
  msg("the program wrote a line of more than {size} KiB; end each move with a line break"),
  msg("the program wrote no file {outputFile}; in this task it reads {inputFile} and writes {outputFile}"),
  msg("the program wrote no file {outputFile}; in this task it reads standard input and writes {outputFile}"),
  msg("the program crashed with a segmentation fault (SIGSEGV): it used memory that is not its own, often through an index outside an array or endless recursion"),
  msg("the program crashed with a bus error (SIGBUS): it used memory that is not its own"),
  msg("the program crashed with an arithmetic error (SIGFPE): most likely a division by zero, with / or %"),
  msg("the program crashed with an abort (SIGABRT): an assertion failed, an exception was not caught, or memory was overwritten"),
  msg("the program crashed with an illegal instruction: often a function that ends without its return statement"),
  msg("the program crashed with signal {signal} ({text})"),
  msg("the program failed with exit status {status}"),
  msg("the program failed with exit status {status}: {crash}"),
  msg("the program ended without an answer: it exited before {function} returned"),
  msg("the program ended without an answer: its last line must be `return` and the value"),
];

const hints = [
  msg("its global arrays take {size} MiB"),
  msg("look for a large array, or endless recursion"),
];

const flushes = [
  "{code}",
  // Translators: This and the like follow "flush it (in Java, with".
  msg("{code}, or {call} on your own writer"),
  msg("{call} on your {type}"),
  // Translators: Two ways to flush the output, both code.
  msg("{code} or {otherCode}"),
  msg("{code}, or {otherCode}"),
  msg("its way to flush standard output"),
];

const crashes = [
  "{text}",
  // Translators: {text} is the program's error, and {place} a file and a line.
  msg("{text} (at {place})"),
  msg("a panic at {place}: {text}"),
  // Translators: This and the like follow "the program failed with exit status 1:".
  msg("it opened a file that is not there"),
  msg("it read a number where the input has none"),
  msg("a division by zero"),
  msg("an index or a value is outside its range"),
  msg("the stack is full, often through endless recursion"),
  msg("a real number is too large, or no number"),
  msg("an integer is too large for its type"),
  msg("it used memory that is not its own, often through an index outside an array"),
  msg("runtime error {n}"),
];

const checking = [
  msg("the output is right"),
  msg("the output is partly right"),
  msg("the output is wrong"),
  msg("the validator accepts the output"),
  msg("the validator rejects the output"),
  // Translators: A token is a word in quotes, or "the end of the line" or the like.
  msg("line {line}: expected {expectedToken}, but found {foundToken}"),
  msg("line {line}: the spaces or line breaks differ from the answer's"),
  msg("the upload has no program"),
  msg("the upload has no {output}"),
  msg("{remark} (score {score})"),
  // Translators: {value} is the solution's cost, of which less is better.
  msg("{remark} ({value}, where at most {threshold} passes)"),
  msg("{remark} (this task has no input validator, so see that the input is legal)"),
  msg("this case is secret, so only its verdict is shown"),
  msg("the result of a hidden case is shown after the contest"),
  msg("details are shown after the contest"),
  msg("this attempt was erased, and only its points are kept"),
];

const tokens = [
  '"{text}"',
  msg("the end of the output"),
  msg("the end of the line"),
];

const judgeFaults = [
  msg("the judge failed: {text}"),
  msg("the judge failed; the server's log has the cause"),
  msg("the judge failed, through no fault of this solution; the server's log has the cause"),
  msg("the task's validator failed; the server's log has the cause"),
  msg("the task's validator failed: {text}"),
  msg("the task's checker failed: {text}"),
  // Translators: A manager is the task's program that talks to the solution.
  msg("the task's manager failed: {text}"),
  msg("the task's manager or checker failed: {text}"),
  msg("the task's grader failed: {text}"),
  msg("the task's scoring failed: {name} got the score {score}, outside its range {min}..{max}"),
  msg("the server failed to do this and stored nothing; its disk may be full, and its log has the cause"),
  msg("the server's database failed, so this was not stored and does not count; its disk may be full, and its log has the cause"),
  msg("the server's database failed before the case was finished"),
  msg("the server's disk is full: judging needs {size} MiB of free space"),
  msg("the server was started with --judges 0"),
  msg("no judging machine is connected"),
  msg("no judging machine has {language}"),
  msg("no judging machine is fit for it; the organisers can see why"),
  msg("this server cannot judge the upload: {remark}. Remote play still works"),
  msg("the sandbox cannot be set up: {text}"),
  msg("this server cannot run a package's validator: {remark}"),
  msg("{language} is not installed. {remedy}"),
  msg("{language} needs {compiler}, which is not installed. {remedy}"),
  msg("{language} does not work in the sandbox ({text}). {remedy}"),
  msg("the task {task} is not loaded; an organiser must add it to the library"),
];

const remedies = [
  "{text}",
  msg("Install Debian's package {package}"),
];

// Why a student may not try her own input, or random cases, or play by hand.
const trying = [
  msg("the task's input validator refuses it: {text}"),
  msg("the task's input validator or accepted solution does not build; the server's log has the cause"),
  msg("a program of the task does not build; the server's log has the cause"),
  // Translators: "It" is the student's own input, here and in the like.
  msg("the task's accepted solution fails on it, so it is probably not legal"),
  msg("the task's judge fails on it, so it is probably not legal"),
  msg("the task's accepted solution fails on it too: it is not legal, or the task's judge needs an answer file for it"),
  msg("the task's generators give no new input that is legal"),
  msg("the server is busy with other inputs; try again soon"),
  msg("{task} takes only the outputs of its own inputs"),
  msg("what the secret grader of {task} reads and writes is secret too"),
  msg("{task} has no accepted solution that could tell the answer to another input"),
  msg("while a contest uses {task}, no other input is judged, as that would tell its answer"),
  msg("{task} has no generator, and so no random cases"),
  msg("your coach has not opened the generators of {task}"),
  msg("{task} gives a solution files to read or write"),
  msg("{obstacle}, so there is no conversation to type"),
  msg("no case of {task} that is open to you has this id"),
  msg("the task has changed since, and no longer has this case"),
  msg("only the samples of {task} are open for practice, and this is none of them"),
  msg("{task} has no samples, and its other cases are closed to practice while a contest uses it"),
  msg("an unfinished contest keeps the secret cases of {task} closed"),
  msg("an unfinished contest keeps the secret cases of {task} closed until {time}"),
  msg("a contest has taken up this task, so its secret cases are closed"),
  // Translators: {key} is a name in the request, such as input or seed.
  msg('field "{key}" may have {size} MiB'),
  msg('field "{key}" may have {count, plural, other {# bytes}}'),
  msg('field "{key}" must be an integer in {min}..{max}, not {text}'),
  msg('field "{key}" is missing: it must be an integer in {min}..{max}'),
  msg('field "{key}" must be an array, not {text}'),
  msg('field "{key}" is missing: it must be an array'),
  msg("expected a JSON object, not {text}"),
  msg('field "{key}" must have {wanted, plural, other {# cards}}, not {count}'),
  msg('field "{key}" must have each of the cards 0..{last} once, but has {text} at position {position}'),
  msg('field "{key}" must have each of the cards 0..{last} once, but has {card} again at position {position}'),
  msg('field "{key}" must have n-3 = {wanted, plural, other {# diagonals}}, not {count}'),
  msg('field "{key}" has {text}, which is not a pair of vertices in 0..{last}'),
  msg('field "{key}" has {pair}, which is a vertex, not a diagonal'),
  msg('field "{key}" has {pair}, which is a side, not a diagonal'),
  msg('field "{key}" has {pair} twice'),
  msg('field "{key}" has {pair} and {otherPair}, which cross'),
  // Translators: A run is a try of a program that uses no attempt.
  msg("the server no longer has this run; start it again"),
  msg("you have {count, plural, other {# runs}} going, which is the limit; stop one, or wait for it"),
  msg("guests have as many runs going as they may; log in, or try again later"),
  msg("{task} has no public grader in {language}, so only its judge can run this program"),
  msg("{task} has no samples to run"),
  msg("{task} is not among the tasks that {contest} shows you"),
  msg("the program ended well, and its output was not judged"),
];

const obstacles = [
  msg("{task} runs no program"),
  msg("{task} builds each solution together with files of its own"),
  msg("{task} runs {count, plural, other {# copies}} of a solution at once"),
  msg("{task} talks to a solution through named pipes"),
  msg("{task} runs a solution in two steps"),
  msg("{task} puts files beside a solution"),
  msg("{task} wants output files for some cases"),
];

const uploading = [
  msg("there is no source file"),
  msg("a solution may have {limit, plural, other {# files}}, not {count}"),
  msg("the source is larger than the limit of {size} KiB"),
  msg('"{file}" is not a plain file name, such as solution.cpp'),
  msg("two files are named {file}; rename one"),
  msg("{file} is not UTF-8 text; give the source, saved as UTF-8"),
  msg('there is no language "{name}"; the languages are {list}'),
  msg("{file} is {language}, not {chosenLanguage}, whose files end in {ending}"),
  msg("{file} is {language} and {otherFile} is {otherLanguage}; a solution is in one language"),
  msg("the ending of {file} names no language; the languages are {list}"),
  msg("{task} takes only {list}"),
  msg("{task} takes at most {size} KiB of source"),
  msg("{contest} takes only {list}, and this is {language}, so no attempt was used"),
  msg("{file} is not one of the outputs that {task} takes: {files}"),
  msg("{file} is not source or one of the outputs that {task} takes: {files}"),
  msg("the upload has no file that is one of the outputs that {task} takes: {files}"),
  msg("the upload has no file that is source or one of the outputs that {task} takes: {files}"),
  msg("the files have more than the limit of {size} MiB; send fewer at a time"),
  msg("both {file} and {otherFile} would be {output}; leave one out"),
  msg("{file} cannot be read as a zip: {text}"),
  msg("{file} cannot be read as a zip: it is damaged"),
  msg("a zip may have {limit, plural, other {# files}}"),
  msg("a request's body may have {size} KiB"),
  msg("you have {count, plural, other {# submissions}} waiting, which is the limit; wait for a result"),
  msg("the queue has its limit of {count, plural, other {# submissions}}; try again later"),
  msg("your outputs in this contest would pass their limit of {size} MiB"),
  msg("the outputs and inputs that wait would pass their limit of {size} MiB; try again later"),
  // Translators: This and the next two are about output files of an upload.
  msg("kept from your earlier attempts: {files}"),
  msg("missing, so they score nothing: {files}"),
  msg("left out, as the task has no use for them: {files}"),
  // Translators: Upsolving is solving a contest's task after its end.
  msg("this upload does not count as upsolved: {sentence}"),
  msg("it has a seed of your own"),
  msg("its options are not the contest's"),
];

const files = [
  "{list}",
  msg("{list} and {count, number} more"),
];

const loggingIn = [
  msg("the username or the password is wrong"),
  msg("too many wrong passwords for this username; try again in {seconds, plural, one {# second} other {# seconds}}"),
  msg("this account was disabled; ask an organiser"),
  msg("this account was removed; ask an organiser"),
  msg("this login is unknown or has been revoked; log in again"),
  msg("your account was renamed just now; try again"),
  msg("you are not logged in"),
  msg("log in as an organiser to do this"),
  msg("log in to see your history"),
  msg("log in to see your attempts"),
  msg("only an organiser may see another's history"),
  msg('there is no account "{name}"'),
  msg("a name may have {limit, plural, other {# characters}}, not {count}"),
  msg('"{name}" is the name of an account; log in, or play as a guest under another name'),
];

const contests = [
  msg('there is no contest "{name}"; this server has none'),
  msg('there is no contest "{name}"; the contests are {list}'),
  msg('there is no task "{name}"; the tasks are {list}'),
  msg("{task} is closed until it is published or its contest starts"),
  msg("the statement is closed until its contest starts"),
  msg("{task} is not a task of {contest}"),
  msg("{username} is not a contestant of {contest}"),
  msg("{username} is not a contestant of {contest}; practice is open to all"),
  msg("a ranked attempt needs an account; log in first"),
  msg("{contest} has not started yet"),
  msg("you have used your {count, plural, one {# attempt} other {# attempts}} at {task}"),
  msg("you have made {count, plural, other {# attempts}} at {task}, with those that did not compile or count, and no more are kept; ask an organiser"),
  msg("you are still playing another attempt at {task}; if its connection was cut, it ends within a few minutes"),
  // Translators: Remote play is a program on the student's computer that plays over the network.
  msg("{task} takes only remote play in this contest; use `parley play`"),
  msg("this score is for the samples alone, as playing a case reveals it; the secret cases judge only an upload, with `parley submit`"),
  msg("this score says only whether every case is accepted; `parley submit` gives the task's own points"),
  msg("the text is empty"),
  msg("a message may have {limit, plural, other {# characters}}"),
  // Translators: To ask the organisers a question.
  msg("log in as a contestant to ask"),
  msg("{count, plural, other {# of your questions are}} waiting for an answer, which is the limit"),
  // Translators: To begin homework.
  msg("log in to begin"),
  msg("{contest} is not homework: its clock starts for everyone at once"),
  msg("{contest} is not open yet; an organiser opens it"),
  // Translators: A span is like "1 h 5 min", and a time has its date.
  msg("{contest} opens in {span}, at {time}"),
  msg("your clock starts by itself in {span}, at {time}"),
  msg("{contest} closed {span} ago; only an organiser can give you more time"),
  msg("your time in {contest} ended {span} ago; only an organiser can give you more time"),
  // Translators: A virtual sitting is doing a finished contest alone, against its clock.
  msg("log in to sit a contest virtually"),
  msg("log in to finish your virtual sitting"),
  msg("an organiser sees all results, and so cannot sit a contest"),
  msg("{contest} is not over for everyone yet; a virtual sitting is of a finished contest"),
  msg("{contest} cannot be sat virtually now: its tasks are not open to you"),
  msg("{contest} cannot be sat virtually now: {task} has been removed"),
  msg("{contest} cannot be sat virtually now: {sentence}"),
  msg("{contest} can be sat virtually once its standings are revealed"),
  msg("your virtual sitting of {contest} runs until {time}"),
  msg("your virtual sitting of {contest} has {task}"),
  msg("your contest {contest} has {task}, and is unfinished"),
  msg("{sentence}; your virtual sitting goes on with its other tasks"),
  msg("you have had your virtual sitting of {contest}; upload to its tasks to upsolve"),
  msg("you are in no virtual sitting of {contest}, and no other clock ends early"),
  msg("this virtual sitting is gone"),
  msg('there is no season "{name}"; choose from {list}'),
  msg('there is no season "{name}"; a contest joins one by a line such as season = "2027" in its file'),
  msg('this season has no group "{name}"; choose from {list}'),
  msg('this season has no group "{name}"; it has none at all'),
  msg('this season has no contest "{name}"; choose from {list}'),
  msg('the table of season {seasonName} has nobody with the username "{name}"'),
  msg('best: "{text}" is no number of weeks; give one such as 10'),
];

const records = [
  msg("there is nothing at this address"),
  msg("no attempt that you may see has this id"),
  // Translators: A session is one played case.
  msg("no session that you may see has this id"),
  msg("this attempt has no output of that name"),
  msg("this case has no input that is open to you"),
  msg("this case has no answer that is open to you"),
  msg("this replay opens when the contest has ended"),
  msg("the record is of version {old} of {task}, and this is version {version}"),
  msg("this server does not have version {version} of {task}"),
  msg("this task has no image of that name"),
  msg("this task has no attachment of that name"),
  msg("this task has no statement in that language"),
  msg("this statement has no PDF"),
  msg("log in as its author to share or unshare a record"),
  msg("a guest's record is always open to whoever has its id"),
  msg("only its author shares a record; an organiser may unshare it"),
  msg("it can be shared once no unfinished contest uses its task"),
  msg("a ranked attempt can be shared once its contest has ended"),
  msg("this case is shared with its whole attempt, {attempt}; unshare that"),
];

const playing = [
  msg("it is the other player's turn"),
  msg("no game is waiting for this code; check it, or ask for a new one"),
  msg("this connection has tried {count, plural, other {# wrong codes}}"),
  msg("the server has restarted or has stopped waiting, so play again"),
  msg("the server's disk is behind with guests' records; try again soon"),
  msg("the contest ended before the case was finished"),
  // Translators: A suite is all the cases of one attempt.
  msg("the suite was ended before the case was finished"),
  msg("the connection was closed before the case was finished"),
  msg("the server was stopped before the case was finished"),
  msg("a case that is played remotely may exchange {size} MiB; upload the solution for larger ones"),
  msg("the server has its limit of {count, plural, other {# connections}}"),
  msg("your address has its limit of {count, plural, other {# connections}}"),
  msg("a connection may have {count, plural, other {# open sessions}} of packages; finish one of them first"),
  msg("the server has its limit of {count, plural, other {# open sessions}} of packages; try again soon"),
  msg("the account {username} may have {count, plural, other {# open sessions}} of packages; try again soon"),
  msg("the guests at {address} may have {count, plural, other {# open sessions}} of packages; try again soon"),
];

// Advice for the command line, and what a page says in its place, in English too.
export const pageWordings = new Map([
  [
    "the source does not define `{code}`; check the name and the parameters, give every player's file, or use --stdio for a program with its own main",
    msg("the source does not define “{code}”. Check the name and the parameters, and write each player's function. For a whole program, tick “It has its own main”"),
  ],
  [
    "the source has no main: `{code}`; leave out --stdio if it defines the task's functions",
    msg("the source has no “{code}”. If it defines the task's functions, untick “It has its own main”"),
  ],
  [
    "{contest} takes only {list}, and this is {language}, so no attempt was used; to send it as {otherLanguage}, add --language {id}",
    msg("{contest} takes only {list}, and this is {language}, so no attempt was used; choose {otherLanguage} as its language"),
  ],
  [
    "you have not begun {contest}; start your clock on its page, or with `parley begin --contest {contest}`",
    msg("you have not begun {contest}; start your clock on its page"),
  ],
  [
    "your time in {contest} is over; leave out the contest to practise",
    msg("your time in {contest} is over; you can still practise"),
  ],
  [
    "{task} takes only uploads in this contest; use `parley submit`",
    msg("{task} takes only uploads in this contest"),
  ],
  [
    "{obstacle}, so it takes only uploads; use `parley submit`",
    msg("{obstacle}, so it takes only uploads"),
  ],
  [
    "{task} has no samples, and its other cases are only for uploads outside a contest; use `parley submit`",
    msg("{task} has no samples, and its other cases are only for uploads outside a contest"),
  ],
  [
    "a password or a token is taken only over TLS, since others on the network can read plain HTTP; use {address}, or run: parley login --server {address}",
    msg("others on the network can read plain HTTP, so log in at {address}"),
  ],
]);

const reworded = [...pageWordings.keys()];
const verdicts = [...games, ...compiling, ...running, ...checking, ...judgeFaults];
const refusals = [...trying, ...obstacles, ...uploading, ...loggingIn, ...contests, ...records, ...playing];

export const grammar: Grammar = {
  sentence: [...titlesAndSummaries, ...packageLines, ...answers, ...verdicts, ...refusals, ...reworded],
  reworded,
  answer: answers,
  complaint: complaints,
  crash: crashes,
  files,
  flaw: flaws,
  flush: flushes,
  hint: hints,
  mistake: mistakes,
  obstacle: obstacles,
  // The server's words, or else a package's own.
  remark: ["{sentence}", "{text}"],
  remedy: remedies,
  token: tokens,
};
