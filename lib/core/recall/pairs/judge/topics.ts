import { rootOf } from "./vocabulary";
import type { Word } from "./words";

// Each line holds words for one matter. They are no synonyms, but a fact and its successor often trade one for another.
const TOPICS = `deploy deployment release ship rollout launch go-live publish
job worker background async asynchronous task queue
cron schedule scheduler
flag toggle
secret credential token
login signin logon sign auth authenticate sso password
session logout signed
mail email newsletter
chat message messaging conversation talk
call request http fetch client api endpoint rpc service talk
response return reply payload output
throttle request rpm quota api
limit cap max ceiling quota allow
upload attachment file image photo asset media storage disk
meeting meet sync standup retro catch-up ceremony
doc wiki handbook manual knowledge guide
site website homepage blog page
ticket issue bug tracker backlog
support helpdesk desk ticket
review reviewer approve approval sign-off signoff
expense reimbursement receipt
invoice bill billing charge subscription
pay payment checkout card
price cost fee charge
merge pr pull squash rebase
branch trunk
repo source code codebase
dependency package library module requirement
schema migration ddl
db datastore table
id identifier key
date time timestamp datetime
chart graph dashboard plot visualisation visualization
analytics tracking telemetry event
log logging
monitor monitoring metric observability
alert page paging pager on-call oncall rota incident
error exception crash
test spec suite testing
build compile bundle bundler
ci pipeline workflow
format formatter style lint
style css styling stylesheet
container orchestrate cluster pod
host hosting server infrastructure cloud machine
prod live
region datacenter datacentre location
url address link domain hostname reach
frontend ui web browser spa
mobile phone ios android
cli command terminal
search index query
translate translation locale localisation localization i18n
design designer mockup prototype
cache caching
backup snapshot dump
retention keep retain purge
expire expiry lifetime ttl timeout last valid
deadline due
own owner maintain maintainer lead responsible ask contact
manager boss supervisor report
customer client
staff employee everyone people
office building headquarters hq workplace
open close hours
remote home wfh
write written language code
answer reply respond response
work job career employer profession occupation role position
salary pay earn wage income
live home house flat rent reside
study student university college school degree course graduate major
car drive vehicle
commute travel ride cycle walk
holiday vacation trip
flight fly plane
doctor gp physician
take medication medicine pill prescribe prescription dose
coffee caffeine espresso latte
alcohol wine beer sober
smoke cigarette tobacco nicotine
eat diet meal food
meat steak chicken beef vegetarian vegan
gym workout exercise training fitness
weigh weight kg kilo
bank account
phone mobile handset smartphone
laptop computer notebook machine
partner boyfriend girlfriend date relationship
wake alarm
music listen song`;

// Each line holds alternatives, and a slash joins words for the same one. Facts about different ones both hold.
const ALTERNATIVES = `staging/preview prod/live dev/local sandbox
frontend/web/ui backend/server mobile/phone ios android desktop cli/terminal admin
unit integration e2e/browser/end-to-end load/performance smoke
log metric trace
mail/email sms/text push
read write
inbound/incoming outbound/outgoing
upload download
internal external/public
free paid/paying
min max
doc/wiki blog marketing
eu/europe us/america asia
home office`;

const PEOPLE = `mother father parent sister brother son daughter child wife husband partner friend colleague neighbour
neighbor grandmother grandfather aunt uncle cousin niece nephew roommate cat dog`;

const TOPICS_OF = new Map<string, string[][]>();
for (const words of TOPICS.split("\n").map((line) => line.split(" ")))
  for (const root of new Set(words.map(rootOf))) TOPICS_OF.set(root, [...(TOPICS_OF.get(root) ?? []), words]);

/** Each topic is the list of its words, and can be compared by identity. A product has those of its kind. */
export function topicsOf({ root, kind, is }: Pick<Word, "root" | "kind" | "is">): string[][] {
  const own = is === "amount" ? [] : (TOPICS_OF.get(root) ?? []);
  return kind ? [...own, ...kind.label.flatMap((label) => TOPICS_OF.get(label) ?? [])] : own;
}

const CHOICES = ALTERNATIVES.split("\n").map((line) =>
  line.split(" ").map((choice) => choice.split("/").map(rootOf)),
);
const OTHERS = PEOPLE.split(/\s/).map(rootOf);

/** Whether each speaks of its own one of several, as staging and production, or one of a relative and one not. */
export function concernOthers(one: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  if (OTHERS.some((person) => one.has(person) !== other.has(person))) return true;
  return CHOICES.some((choices) => {
    const chosenBy = (roots: ReadonlySet<string>): string[][] =>
      choices.filter((words) => words.some((root) => roots.has(root)));
    const [first, second] = [chosenBy(one), chosenBy(other)];
    return first.length > 0 && second.length > 0 && !first.some((choice) => second.includes(choice));
  });
}
