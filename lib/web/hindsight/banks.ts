import { z } from "zod";
import type { JsonObject } from "@/lib/contract/json";
import { allPages } from "@/lib/contract/pages";
import { type Handler, hindsightIdOf, unlessNoBank } from "./call";

const TRAITS = ["skepticism", "literalism", "empathy"] as const;
const Level = z.int().min(1).max(5).nullish();

const Profile = z.looseObject({
  name: z.string().nullish(),
  mission: z.string().nullish(),
  reflect_mission: z.string().nullish(),
  disposition: z.object({ skepticism: Level, literalism: Level, empathy: Level }).nullish(),
  disposition_skepticism: Level,
  disposition_literalism: Level,
  disposition_empathy: Level,
});

function toProfile(bank_id: string, stored: JsonObject = {}): object {
  const disposition = Object.fromEntries(TRAITS.map((trait) => [trait, stored[`disposition_${trait}`] ?? 3]));
  return { bank_id, name: stored.name ?? bank_id, mission: stored.mission ?? "", disposition };
}

export const listBanks: Handler = async ({ client }) => {
  async function fetchPage(
    cursor: string | undefined,
  ): Promise<{ banks: object[]; next_cursor: string | null }> {
    const page = await client.listBanks({ limit: 200, cursor });
    const { profiles } = await client.getBankProfiles({ banks: page.banks.map(({ id }) => id) });
    const banks = page.banks.map((bank) => ({
      ...toProfile(hindsightIdOf(bank), profiles[bank.id]),
      created_at: bank.created_at,
      updated_at: bank.changed_at,
    }));
    return { ...page, banks };
  }
  return { banks: await allPages(fetchPage, ({ banks }) => banks) };
};

export const putBank: Handler = async ({ client, bank, bank_id, body }) => {
  const { disposition, reflect_mission, ...sent } = await body(Profile);
  const traits = TRAITS.map((trait) => [
    `disposition_${trait}`,
    sent[`disposition_${trait}`] ?? disposition?.[trait],
  ]);
  const fields = Object.entries({
    ...sent,
    ...Object.fromEntries(traits),
    mission: reflect_mission ?? sent.mission,
  });
  const given = Object.fromEntries(
    fields.filter(([, value]) => value !== null && value !== undefined),
  ) as JsonObject;
  return toProfile(bank_id, (await client.putBankProfile({ bank, profile: given })).profile);
};

export const getProfile: Handler = async ({ client, bank, bank_id }) => {
  const { id } = await client.getBank({ bank });
  return toProfile(bank_id, (await client.getBankProfiles({ banks: [id] })).profiles[id]);
};

export const deleteBank: Handler = async ({ client, bank }) => {
  const { deleted } = await client.deleteBank({ bank }).catch(unlessNoBank({ deleted: 0 }));
  return { success: true, message: `Deleted ${deleted} memories.`, deleted_count: deleted };
};
