// What coding agents might save while working on a parcel company's software. All of it is invented.

export const CHANGED_FACTS = [
  ["The API is deployed on Heroku.", "The API is now deployed on Fly.io.", "Where is the API deployed?"],
  [
    "The project uses npm as its package manager.",
    "We switched from npm to pnpm.",
    "Which package manager, npm or pnpm?",
  ],
  ["The upload limit is 10 MB.", "The upload limit is 25 MB.", "What is the upload limit?"],
  ["Standup is at 09:30.", "Standup moved to 10:15.", "When is standup?"],
  ["Priya owns the billing service.", "Marco now owns the billing service.", "Who owns the billing service?"],
  [
    "The staging database runs Postgres 14.",
    "The staging database runs Postgres 16.",
    "Which Postgres does the staging database run?",
  ],
  [
    "Unit tests run with Jest.",
    "Unit tests now run with Vitest instead of Jest.",
    "What do unit tests run with?",
  ],
  [
    "Access tokens expire after 60 minutes.",
    "Access tokens expire after 15 minutes.",
    "When do access tokens expire?",
  ],
  [
    "Saturday delivery is available in Leeds.",
    "Saturday delivery is no longer available in Leeds.",
    "Is Saturday delivery available in Leeds?",
  ],
  ["The default branch is master.", "The default branch is now main.", "What is the default branch?"],
].map(([older, newer, question]) => ({ older, newer, question }));

export const REPEATS = [
  ["Run the migrations before starting the worker.", "Before starting the worker, run the migrations."],
  ["Never commit the .env file.", "Do not commit the .env file."],
  ["The tracking page is cached by Cloudflare.", "Cloudflare caches the tracking page."],
  ["Dana prefers small pull requests.", "Dana likes pull requests to be small."],
  ["All timestamps are stored in UTC.", "We store timestamps in UTC."],
  ["Feature flags live in config/flags.yaml.", "Feature flags are kept in config/flags.yaml."],
  ["Every refund needs approval from a supervisor.", "A supervisor must approve every refund."],
  ["Docker must be running for the integration suite.", "The integration suite needs Docker to be running."],
  ["Sentry collects the mobile crash reports.", "Mobile crash reports are collected in Sentry."],
  ["Use snake_case for column names.", "Column names should be in snake_case."],
].map(([older, newer]) => ({ older, newer }));

export const JUNK = [
  "ok",
  "Tests passed.",
  "Done.",
  "Let me check that file.",
  "Build succeeded",
  "Thanks!",
  "Task completed successfully.",
  "undefined",
  "I'll look into it now.",
  "All 42 tests pass",
];

export const NOTES = [
  "To deploy, merge to the release branch and run `make ship`. It waits for the smoke checks.",
  "## Rolling back\n\n1. Find the last good tag with `git tag --sort=-creatordate`\n2. Run `make ship TAG=<tag>`\n3. Say so in **#incidents**",
  "Seed a local database like this:\n\n```sh\nmake db-reset\nmake seed SIZE=small\n```",
  ...`Parcel weights arrive in grams from the scales and must not be rounded before pricing.
The label printer at the Bristol depot drops the last line when an address has more than five.
Postcodes are normalised in lib/address/postcode.ts, which also strips invisible characters.
Route planning treats ferries as roads unless the avoid_water option is set.
A driver's shift cannot be closed while a parcel is still marked as on board.
Webhook signatures cover the raw body, so verify them before parsing JSON.
The customs form wants a commodity code for each line, even for gifts.
Channel Islands addresses count as international for tax but domestic for routing.
Barcodes have a mod-11 check digit; the scanner SDK does not verify it.
Proof-of-delivery photos lose their EXIF data on purpose, to protect recipients.
The nightly export to finance fails silently if the SFTP host key changes.
Redis holds only data that can be rebuilt, so flushing it is safe.
Invoice numbers must have no gaps, which is why they come from a locked counter row.
The geocoder bills for each lookup, so results are memoised by normalised address.
Lockers report their door state over MQTT on the topic lockers/+/door.
Hazardous goods may not share a cage with food.
Support agents can impersonate a customer only after entering a ticket number.
The CSV importer guesses the delimiter from the header line.
Playwright screenshots differ on Apple silicon, so update them in CI only.
Translations are pulled from Weblate by a bot each Monday.
Welsh place names need the cy collation to sort correctly.
A manifest is immutable once the lorry has left the hub.
Fuel surcharges are recalculated from the government's weekly diesel index.
The legacy SOAP endpoint exists solely for one wholesale customer, Brightmoor.
Address autocomplete is debounced in the component, not in the hook.
Retry a carrier call only when it carries an idempotency key.
Oversize parcels skip the conveyor and get a manual sort event.
The ETA model ignores bank holidays, so its December estimates are optimistic.
Customers can opt out of SMS but not of customs notices.
Terraform state sits in the ops bucket with object locking on.
The slow query on the depot dashboard was fixed by a partial index on open scans.
Storybook breaks if a story imports the router directly; wrap it in the test provider.
Money is represented as integer pence with a currency code beside it.
Drivers' handhelds run Android and sync whenever they regain signal.
Offline scans keep their device time, and the server records its own time too.
A returns label stays valid until its first scan.
The rate card editor saves drafts automatically but publishes only on request.
GraphQL resolvers must go through the dataloaders to avoid N+1 queries.
Audit rows are append-only; a trigger rejects updates.
Erasure requests blank the recipient's name but keep the parcel's journey.
The warehouse Wi-Fi blocks UDP, which rules out QUIC for the sorter.
PDF labels embed their fonts because thermal printers have none.
ZPL output needs the caret escaped in company names.
Age-restricted parcels require the driver to key in a birth year.
The pricing engine is pure and takes the date as an argument.
Load tests live under perf/ and are written for k6.
Dependabot updates are grouped by ecosystem to cut the noise.
The on-call rota is generated from a spreadsheet that Noor maintains.
Postmortems go in docs/incidents and name causes, not people.
The hub sorter speaks a binary protocol, documented in vendor/sorter/PROTOCOL.md.
Neighbour deliveries must record the house number that took the parcel.
Bulk senders get a monthly statement rather than one bill for each shipment.
Volumetric weight applies whenever it exceeds the real weight.
Search by recipient name uses trigram matching to forgive typos.
The admin app hides buttons by role, but the server is what enforces permissions.
Emails are rendered with MJML and previewed at /dev/mail.
Bounced addresses are suppressed until the customer confirms a new one.
A cancelled collection frees its slot only after the dispatcher acknowledges it.
Electric vans get shorter routes in winter because cold reduces their range.
The map tiles are self-hosted to keep recipients' locations private.
Long-running reports read from the replica, which can lag during the evening sort.
Outbox rows are published by a poller, so consumers must tolerate duplicates.
Kafka topics are partitioned by parcel id to keep each parcel's events ordered.
Schema changes follow expand and contract across two releases.
The flaky locker test was a race between the door event and the heartbeat.
Mocks for the carrier APIs are recorded with Polly and checked in.
OpenAPI types are generated; edit the spec rather than the output.
The Python SDK is published from a separate repository by tag.
Error codes are part of the public contract and cannot be renamed.
Pagination cursors are opaque and signed.
Sandbox accounts produce labels with a VOID watermark.
The fraud score rises when a new account ships high-value goods to a forwarder.
Chargebacks freeze the account until someone in risk reviews it.
VAT on insurance differs from VAT on carriage, so they are separate invoice lines.
Northern Ireland shipments need an extra declaration for business senders.
Depot opening hours are stored as local wall-clock times with a zone name.
Clock changes once produced duplicate morning routes; the scheduler is keyed by date since.
The driver app keeps its queue in SQLite so that it survives a crash.
Push notifications go through Firebase on both platforms.
Dark mode colours come from the design tokens package.
Icons are inlined as SVG sprites at build time.
The checkout form must stay usable without JavaScript.
Screen readers announce tracking updates through a polite live region.
Cookie consent gates analytics but not the fraud checks.
Marketing pages are static and built from the CMS on publish.
Secrets are injected from Vault at start-up and never written to disk.
The bastion records every SSH login to cold storage.
Backups are restored into a scratch cluster each quarter as a drill.
Alerts page a person only for symptoms that customers can feel.
Grafana dashboards are provisioned from JSON in the ops repository.
Trace ids travel in the traceparent header, also across the message queue.
Log lines must not contain phone numbers; the logger masks known fields.
The memory leak in the label service came from an unbounded font cache.
Image resizing happens in a separate process because libvips can crash.
Cron jobs take an advisory lock so that two replicas never overlap.
Health probes skip the carriers, or their outages would restart our pods.
Autoscaling follows queue depth rather than CPU.
Peak season freezes risky changes from Black Friday until Christmas Eve.
Canary releases start with the Norwich depot, whose manager volunteered.
Each preview environment is torn down when its branch is deleted.
Lint errors about import order can be fixed with make tidy.
Commit messages start with the affected package in square brackets.
Generated files are marked in .gitattributes so that reviews collapse them.
Architecture decisions are recorded under docs/adr.
The word consignment means a group of parcels for one recipient.
A trunk is an overnight lorry run between two hubs.
Missorts are parcels scanned at a depot that is not on their route.
A parcel with no scan for a week opens a lost-item case automatically.
Compensation claims want a photo of the packaging as well as of the contents.
Damaged parcels are repacked at the hub and keep their original barcode.
Cash on delivery was dropped from the roadmap after legal advice.
Collection points close their books at midnight, whatever their opening hours.
Shop staff sign in with a PIN that is tied to the till.
Locker compartments are allocated smallest first.
Pickup codes avoid the characters O and I.
Safe-place instructions are free text and shown to the driver verbatim.
Dogs on the premises are flagged per address by drivers.
Flats with an entry code store it encrypted and reveal it only on the day.
Carbon estimates use distance and vehicle type, and are labelled as estimates.
The data warehouse is loaded by dbt from the change stream.
Analysts may query only the pseudonymised schema.
On-time rate is measured against the first promise, not the latest.
Experiments are bucketed by account so that colleagues see the same prices.
The Shopify plugin maps their fulfilment states onto ours in states.ts.
WooCommerce sends weights as strings, sometimes with a comma.
Marketplace orders may lack a phone number, so that field is optional.
EDI files from supermarkets are Latin-1, not UTF-8.
Pallet bookings are forwarded to a partner network by email.
Temperature loggers upload their readings when they reach a depot.
Pharmacy parcels may never be left with a neighbour.
Signature images are stored as vector strokes to save space.
Route exports for sat-navs use the GPX format.
Low bridges are loaded from a council data set that has occasional errors.
Congestion charges are passed on only to same-day customers.
Agency drivers get accounts that lapse at the end of their booking.
Payroll reads completed stops, so corrections must be made before Thursday.
Vehicle checks block the start of a shift until defects are acknowledged.
Telematics data is kept apart from HR systems by agreement with the union.
The yard camera reads number plates and opens the matching bay.
Cage labels are reusable, so their history is split by trip.
The simulator in tools/hubsim replays a real night's scans at any speed.
Fixtures use the reserved ZZ99 postcodes so that nothing real is dispatched.
Faker is seeded in the test setup to keep snapshots stable.
Coverage is reported but does not block a merge.
Type errors in the old dispatch package are silenced file by file.
Circular imports between pricing and accounts are caught by a lint rule.
New joiners should read docs/glossary.md first.`.split("\n"),
];
