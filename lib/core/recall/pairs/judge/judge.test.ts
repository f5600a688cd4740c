import fc from "fast-check";
import { expect, test } from "vitest";
import { readFact, whyReplaced } from "./judge";
import { relate } from "./relate";
import { sayTheSame } from "./same";
import { similarityOf, wordingOf } from "./wording";

const reasonFor = (earlier: string, later: string) => whyReplaced(readFact(earlier), readFact(later));

test.each([
  ["Metrics are collected with StatsD.", "We dropped StatsD.", "ended"],
  ["The ORM is Sequelize.", "We use Prisma instead of Sequelize.", "ended"],
  ["Two-factor login is optional.", "Two-factor login is mandatory.", "denied"],
  ["I eat fish.", "I don't eat fish any more.", "denied"],
  ["Threshold is -18 degrees", "Threshold is 18 degrees", "other_amount"],
  ["The signing key rotates every 90 days.", "The signing key rotates monthly.", "other_amount"],
  ["Das Limit liegt bei 20 Anfragen.", "Das Limit liegt bei 50 Anfragen.", "other_amount"],
  ["User lives in Austin.", "User just moved to Denver.", "changed"],
  ["The office is in Porto", "The office is in Ghent", "other_value"],
  ['a: {"service":"mail","replicas":2}', 'b: {"service":"mail","replicas":6}', "other_value"],
  ["Lucia owns the billing module.", "Bashir owns the billing module.", "other_holder"],
  ["Secrets are kept in a .env file.", "Credentials come from Vault now.", "changed"],
  ["The API allows 100 requests a minute.", "Rate limit raised to 500 rpm.", "changed"],
  ["I drink three coffees a day.", "I've cut out caffeine.", "changed"],
])("%s is replaced by: %s", (earlier, later, reason) => {
  expect(reasonFor(earlier, later)).toBe(reason);
});

test.each([
  ["The soft limit is 80 GB.", "The hard limit is 100 GB."],
  ["Migration 41 takes 2 minutes.", "Migration 42 takes 9 minutes."],
  ["We use Stripe for payments.", "We use Twilio for SMS."],
  ["User loves sushi.", "User loves tacos."],
  ["I spent $30 on lunch.", "I spent $80 on lunch."],
  ["The bot posts to #alerts.", "The bot posts to #ops too."],
  ["The runtime is Node.", "We might switch the runtime to Deno."],
  ["I drink coffee.", "I don't drink coffee after dinner."],
  ["Unit tests run on every push.", "We moved the load tests to a nightly schedule."],
  ["Logs are searched in Kibana.", "Metrics moved to Grafana."],
  ["Images are stored in S3.", "Images are now resized on upload."],
  ["My sister smokes.", "I quit smoking."],
  ['staging: {"size":"s","replicas":2}', 'production: {"size":"s","replicas":6}'],
  ["User: the limit is 5\nAssistant: noted", "User: the limit is 9\nAssistant: noted"],
])("%s still holds beside: %s", (earlier, later) => {
  expect(reasonFor(earlier, later)).toBeUndefined();
});

test.each([
  ["Don't push to main.", "Never push to main"],
  ["Jo reviews all schema changes.", "Schema changes are reviewed by Jo."],
  ["The timeout is 45 seconds.", "Timeout: 45s"],
  ["Log errors to stderr.", "Errors should be logged to stderr."],
  ["The CI provider is Drone.", "Drone is the CI provider."],
  ['{"a":1,"b":2}', '{"b":2,"a":1}'],
])("%s says the same as: %s", (one, other) => {
  expect([sayTheSame(one, other), sayTheSame(other, one), reasonFor(one, other)]).toEqual([
    true,
    true,
    undefined,
  ]);
});

const LOOKALIKES = [
  ["Threshold is -18 degrees", "Threshold is 18 degrees"],
  ["Alert when free space is > 10 GB", "Alert when free space is < 10 GB"],
  ["Alert when free space is >= 10 GB", "Alert when free space is > 10 GB"],
  ["The monthly fee is $400", "The monthly fee is €400"],
  ["The monthly fee is 400 $", "The monthly fee is 400 £"],
  ["The error rate is 5%", "The error rate is 5"],
  ["The offset is +2 hours", "The offset is -2 hours"],
  ["The ratio is 1.5", "The ratio is 15"],
  ["The file cap is 10 MB", "The file cap is 10 GB"],
  ["The core engine is written in C++", "The core engine is written in C#"],
  ["The gateway calls the ledger", "The ledger calls the gateway"],
  ["Run lint before tests", "Run tests before lint"],
  ["The nightly build is 👍", "The nightly build is 👎"],
];

test.each(LOOKALIKES)("%s is no duplicate of: %s", (one, other) => {
  expect([sayTheSame(one, other), similarityOf(wordingOf(one), wordingOf(other))]).toEqual([false, 0]);
});

test.each([
  ["A calls B", "B calls A"],
  ["Ada calls Bob", "Ada is called by Bob"],
  ["Ada is Bob's mentor", "Bob is Ada's mentor"],
  ["Data is copied to S3", "Data is copied from S3"],
  ["Copy staging to production", "Copy production to staging"],
  ["Ada works for Bob", "Ada works with Bob"],
  ["Ada likes tea and Bob likes coffee", "Ada likes coffee and Bob likes tea"],
  ["Use tabs, not spaces", "Use spaces, not tabs"],
  ["I live in Oslo", "I lived in Oslo"],
  ["I have a doctor", "I am a doctor"],
  ["Backups are encrypted", "Backups should be encrypted"],
  ["The job must run", "The job may run"],
  ["Not all tests are flaky", "Tests are not flaky"],
  ["Only Ada can deploy", "Ada can only deploy"],
  ["Logging is on", "Logging is off"],
  ["Run `rm -r build`", "Run `rm -rf build`"],
  ["The table is user_role", "The table is user_roles"],
  ["total = a * b", "total = a / b"],
  ["Is the cache warm?", "The cache is warm"],
  ["We dropped Redis", "We use Redis"],
])("%s does not say the same as: %s", (one, other) => {
  expect([sayTheSame(one, other), sayTheSame(other, one)]).toEqual([false, false]);
});

test.each([
  ["The gateway calls the ledger", "The ledger makes calls to the gateway"],
  ["Ada manages Bob", "Bob manages the work of Ada"],
  ["Backups are encrypted nightly", "Backups are compressed nightly"],
  ["The service publishes invoice events", "The service consumes invoice events"],
  ["Copy the data from staging to production", "Copy the whole data from production to staging"],
  ["Run the linter before you merge", "Use the linter after you merge"],
  ["The user likes green tea", "The user does not want green tea"],
  ["My sister lives in Rome", "My brother lives in Rome"],
  ["Tests are written in Python", "Tests were built in Python"],
  ["Never commit the lock file", "Never delete the lock file"],
  ["The cache is cleared on deploy", "The cache is built on deploy"],
  ["Ada owns the search service", "Ada uses the search service"],
  ["Ada manages the search service", "Ada uses the search service"],
])("%s is no repeat of: %s, however close a model finds them", (one, other) => {
  const nearness = { closeness: 0.95, standsOut: true };
  expect(relate(readFact(one), readFact(other), nearness)).not.toBe("repeats");
  expect(relate(readFact(other), readFact(one), nearness)).not.toBe("repeats");
});

test("any two texts get an answer, and none replaces itself", () => {
  const word = fc.constantFrom(
    ..."the is not now use we I from to and , . : if npm 5 GB moved left ` 现在 May a on off".split(" "),
  );
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(word).map((words) => words.join(" ")),
  );
  fc.assert(
    fc.property(text, text, (one, other) => {
      relate(readFact(one), readFact(other), { closeness: 0.9, standsOut: true });
      expect(sayTheSame(one, other)).toBe(sayTheSame(other, one));
      expect(reasonFor(one, one)).toBeUndefined();
    }),
    { seed: 7, numRuns: 1000 },
  );
});
