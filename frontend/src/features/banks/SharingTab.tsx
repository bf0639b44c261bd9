import { Button, Group, SegmentedControl, Switch, Text } from "@mantine/core";
import { api, byId } from "@/api/queries";
import { t } from "@/i18n";
import { ColleaguePicker } from "@/ui/ColleaguePicker";
import { TextLink } from "@/ui/links";
import { Section } from "@/ui/Page";
import { accessNames } from "./BankList";
import { useBank } from "./useBank";

export function SharingTab() {
  const bank = useBank();
  const shares = api.useSuspenseQuery("get", "/api/v1/banks/{id}/shares", byId(bank.id)).data;
  const share = api.useMutation("put", "/api/v1/banks/{id}/shares/{user_id}");
  const unshare = api.useMutation("delete", "/api/v1/banks/{id}/shares/{user_id}");
  const of = (user_id: number) => ({ params: { path: { id: bank.id, user_id } } });
  const update = api.useMutation("put", "/api/v1/banks/{id}");
  const owns = bank.access === "own";
  return (
    <Section
      title={t("Who can use this bank")}
      hint={t("Those who can view it see the answer keys, and can build their own tests on it.")}
    >
      <Group maw={640} justify="space-between">
        <Text size="sm">{bank.owner_name}</Text>
        <Text size="sm" c="dimmed">
          {accessNames.own}
        </Text>
      </Group>
      {shares.map(({ user_id, name, access }) => (
        <Group key={user_id} maw={640} role="group" aria-label={name}>
          <Text size="sm" flex={1}>
            {name}
          </Text>
          <SegmentedControl
            size="xs"
            readOnly={!owns}
            value={access}
            onChange={(value) => share.mutate({ ...of(user_id), body: { access: value === "edit" ? "edit" : "view" } })}
            data={[
              { value: "view", label: accessNames.view },
              { value: "edit", label: accessNames.edit },
            ]}
          />
          {owns && (
            <Button size="xs" variant="default" onClick={() => unshare.mutate(of(user_id))}>
              {t("Remove")}
            </Button>
          )}
        </Group>
      ))}
      {owns && (
        <ColleaguePicker
          label={t("Share with a colleague")}
          except={[bank.owner_id, ...shares.map(({ user_id }) => user_id)]}
          onPick={(id) => share.mutate({ ...of(id), body: { access: "view" } })}
        />
      )}
      <Switch
        mt="sm"
        label={t("Items need a colleague’s approval")}
        description={t(
          "A new or edited item stays out of tests until someone else, with whom the bank is shared, approves it.",
        )}
        disabled={!owns}
        checked={bank.reviewed}
        onChange={(event) =>
          update.mutate({
            ...byId(bank.id),
            body: { name: bank.name, archived: bank.archived, reviewed: event.currentTarget.checked },
          })
        }
      />
      {bank.reviewed && bank.items > 0 && (
        <Text size="sm">
          <TextLink to="/banks/$bankId/items" params={{ bankId: bank.id }}>
            {t("Choose earlier items to have them reviewed too")}
          </TextLink>
        </Text>
      )}
    </Section>
  );
}
