import { Stack } from "@mantine/core";
import { api, byId } from "@/api/queries";
import { useBank } from "@/features/banks/useBank";
import { Prerequisites } from "./Prerequisites";
import { Retags } from "./Retags";
import { Training } from "./Training";

export function BankKnowledgeTab() {
  const { id, editable } = useBank();
  const structure = api.useSuspenseQuery("get", "/api/v1/banks/{id}/structure", byId(id)).data;
  return (
    <Stack gap="lg">
      <Training bankId={id} editable={editable} />
      <Prerequisites bankId={id} editable={editable} structure={structure} />
      <Retags bankId={id} editable={editable} structure={structure} />
    </Stack>
  );
}
