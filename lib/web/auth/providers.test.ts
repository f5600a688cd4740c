import { expect, test } from "vitest";
import { readAccountSettings } from "@/lib/core/kernel/settings/sign-in";
import { identityProviders } from "./providers";

const email = "ada@example.com";
const OIDC = {
  CAIRN_OIDC_ISSUER: "https://login.microsoftonline.com/tenant/v2.0",
  CAIRN_OIDC_CLIENT_ID: "id",
  CAIRN_OIDC_CLIENT_SECRET: "secret",
};

test.each([
  ["off", { email }, { email }, []],
  ["on", { email }, { email }, [email]],
  ["on", { email }, {}, [email]],
  ["on", { preferred_username: email }, {}, []],
  ["on", { email, email_verified: false }, { email }, []],
  ["on", { email }, { email, email_verified: false }, []],
  ["on", { email, xms_edov: false }, { email }, []],
  ["off", { email, xms_edov: true }, { email }, [email]],
  ["off", {}, { email, email_verified: "true" }, [email]],
])("with trust %s, the token %o and the user info %o prove %o", async (trust, token, userinfo, proved) => {
  const [provider] = identityProviders(readAccountSettings({ ...OIDC, CAIRN_OIDC_TRUST_EMAIL: trust }));
  const profile = await provider.userinfo.request({
    tokens: { claims: () => ({ sub: "1", ...token }) },
    client: { userinfo: async () => ({ sub: "1", ...userinfo }) },
  });
  expect(profile.verified_emails).toEqual(proved);
});

test("an issuer that stands for every tenant cannot be trusted", () => {
  const CAIRN_OIDC_ISSUER = "https://login.microsoftonline.com/common/v2.0";
  expect(() => readAccountSettings({ ...OIDC, CAIRN_OIDC_ISSUER, CAIRN_OIDC_TRUST_EMAIL: "on" })).toThrow(
    /your own tenant/,
  );
});
