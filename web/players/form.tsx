import type { Form } from "../src/data/model";
import { mount } from "../src/data/player/mount";
import { FormPlayer } from "../src/form/player/FormPlayer";

mount((form: Form) => <FormPlayer form={form} />);
