import { notifications } from "@mantine/notifications";
import { ApiError, messageOf } from "@/api/client";
import { t } from "@/i18n";

function show(message: string, color: string, autoClose: number): void {
  notifications.show({ message, color, autoClose, closeButtonProps: { "aria-label": t("Close") } });
}

export function notify(message: string): void {
  show(message, "brand", 3500);
}

export function notifyError(error: unknown): void {
  show(messageOf(error), "red", 12000);
}

interface FormWithErrors {
  getValues(): object;
  setFieldError(field: string, message: string): void;
}

/** An onError that shows a refusal beside the form's field that it names, or else as a notice. */
export function showIn(form: FormWithErrors): (error: unknown) => void {
  return (error) => {
    if (error instanceof ApiError && error.field && error.field in form.getValues()) {
      form.setFieldError(error.field, error.message);
    } else {
      notifyError(error);
    }
  };
}
