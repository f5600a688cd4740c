import { OAuth2Server } from "oauth2-mock-server";
import { runCli, type ServerProcess, startServerProcess } from "@/lib/testing/server-process";
import { createTestStorage, type TestStorage } from "@/lib/testing/storage";
import { expect, signedOut, signIn, test } from "./support/test";

const ada = { email: "ada@example.com", password: "a long test password" };
const provider = new OAuth2Server();
let claims: object = {};
let storage: TestStorage;
let server: ServerProcess;

// These tests follow one new server, which has no accounts to begin with.
test.describe.configure({ mode: "serial" });
// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
test.use({ storageState: signedOut, baseURL: ({}, use) => use(server?.url) });

test.beforeAll(async () => {
  await provider.issuer.keys.generate("RS256");
  await provider.start(0, "127.0.0.1");
  provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
  provider.service.on("beforeTokenSigning", (token) => Object.assign(token.payload, claims));
  provider.service.on("beforeUserinfo", (reply) =>
    Object.assign(reply.body, { email: ada.email, email_verified: true }),
  );

  storage = await createTestStorage();
  server = await startServerProcess({
    ...storage.env,
    CAIRN_INIT_EMAIL: "",
    CAIRN_INIT_PASSWORD: "",
    CAIRN_INIT_KEY: "",
    CAIRN_OIDC_ISSUER: provider.issuer.url,
    CAIRN_OIDC_CLIENT_ID: "cairn",
    CAIRN_OIDC_CLIENT_SECRET: "mock-secret",
    CAIRN_OIDC_NAME: "Mock ID",
  });
});

test.afterAll(async () => {
  await server?.stop();
  await storage?.remove();
  await provider.stop();
});

test("the printed link sets up the admin, who lands on sample data", async ({ page }) => {
  const link = /\S+\/setup\?token=\w+/.exec(server.output())![0];
  await page.goto("/");
  await expect(page.getByText("There are no accounts yet")).toBeVisible();
  await page.goto("/setup?token=guess");
  await expect(page.getByRole("heading", { name: "Open the setup link" })).toBeVisible();

  await page.goto(link);
  await page.getByLabel("Name").fill("Ada");
  await page.getByLabel("Email").fill(ada.email);
  await page.getByLabel("Password").fill(ada.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page.getByText(`${server.url}/api/mcp`)).toBeVisible();
  await page.getByRole("button", { name: "Load sample data" }).click();
  await expect(page.getByRole("region", { name: "Conflicts" })).toContainText(
    "We switched from npm to pnpm.",
  );

  await page.context().clearCookies();
  await page.goto(link);
  await expect(page).toHaveURL("/sign-in");
});

test("sign-in works under the name localhost too", async ({ browser }) => {
  const page = await browser.newPage({ baseURL: server.url.replace("127.0.0.1", "localhost") });
  await signIn(page, ada);
  await page.getByRole("button", { name: /Account menu/ }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/^http:\/\/localhost:\d+\/sign-in$/);
  await page.close();
});

test("a provider signs in only a verified email that has an account", async ({ page }) => {
  async function continueAs(given: object) {
    claims = given;
    await page.context().clearCookies();
    await page.goto("/sign-in?next=/account");
    await page.getByRole("button", { name: "Continue with Mock ID" }).click();
  }
  for (const refused of [
    { email: ada.email, email_verified: false },
    { email: "eve@example.com", email_verified: true },
  ]) {
    await continueAs(refused);
    await expect(page.getByText("No account has an email that the provider has verified")).toBeVisible();
  }
  // With no email in the ID token, the userinfo endpoint supplies it.
  for (const accepted of [{ email: ada.email, email_verified: true }, {}]) {
    await continueAs(accepted);
    await expect(page.getByText(`Signed in as ${ada.email}`)).toBeVisible();
  }
});

test("the machine resets a password while the server runs, and no secret reaches the log", async ({
  page,
}) => {
  const { stdout } = await runCli(["reset-password", ada.email, "--json"], {
    ...storage.env,
    CAIRN_URL: server.url,
  });
  const { url } = JSON.parse(stdout);
  await page.goto(url);
  await page.getByLabel("New password").fill("a brand new password");
  await page.getByRole("button", { name: "Set password" }).click();
  await expect(page.getByRole("button", { name: /Account menu/ })).toBeVisible();
  await page.goto(url);
  await expect(page.getByText("This link no longer works")).toBeVisible();

  for (const secret of [url.split("token=")[1], ada.password, "a brand new password", "mock-secret"]) {
    expect(server.output()).not.toContain(secret);
  }
});
