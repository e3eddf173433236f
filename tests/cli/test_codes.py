"""decode, its shortcuts, and decode-mark."""

from harness import Case, table


class Decode(Case):
    def test_both_ways(self):
        for *arguments, expected in [
            ("decode-error", "112", "JVMTI_ERROR_WRONG_PHASE"),
            ("decode-error", "Wrong_Phase", "112"),
            ("decode-error", "-2", "JNI_EDETACHED"),
            ("decode-error", "Unexpected JDWP Error: 112", "JDWP_ERROR_VM_DEAD"),
            ("decode-event", "54", "JVMTI_EVENT_CLASS_FILE_LOAD_HOOK"),
            (
                "thread-state",
                "0x401",
                "JVMTI_THREAD_STATE_ALIVE|JVMTI_THREAD_STATE_BLOCKED_ON_MONITOR_ENTER\tBLOCKED",
            ),
            ("thread-state", "alive | runnable", "0x5"),
            ("decode", "phase", "6", "JVMTI_PHASE_START"),
            ("decode", "transport-error", "202", "JDWPTRANSPORT_ERROR_IO_ERROR"),
            ("decode", "capability", "0x100000000001", "can_tag_objects|can_support_virtual_threads"),
            ("decode", "jdwp-event", "2", "JDWP_EVENT_BREAKPOINT"),
            ("decode", "JVMTI_EVENT_BREAKPOINT", "jni_edetached", "FindClass", "62\n-2\n6"),
            ("decode", "jni-function", "6", "FindClass"),
            ("decode", "jni-function", "--offset", "0x548", "GetStringUTFChars"),
            ("decode", "jni-function", "--offset", "--target", "android-arm", "FindClass", "0x18"),
            ("decode", "vm-function", "6", "GetEnv"),
            ("decode", "jvmti-function", "2", "SetEventNotificationMode"),
        ]:
            self.assertEqual(self.answer(*arguments), expected)

    def test_unknown_and_ambiguous_codes(self):
        self.refuses("decode-event", "72", status=1, saying="unknown event")
        self.refuses("decode-event", "2", status=1, saying="JDWP_EVENT_BREAKPOINT")
        self.refuses("decode-error", "failed, error: 999", status=1, saying="unknown error 999")
        self.refuses("decode-error", "error 112 or 99", saying="more than one code")
        self.refuses("decode", "jni-function", "--offset", "0x2a4", status=1, saying="give --target")
        self.refuses("decode", "phase", "--offset", "8", saying="are for jni-function")

    def test_thread_state_reads_its_own_output(self):
        states = ["0x0", "0x2", "0x5", "0x2a1", "0x100401"]
        printed = self.answer("thread-state", *states)
        self.assertEqual(self.answer("thread-state", "-", input=printed).split(), states)

    def test_a_broken_thread_state_is_decoded_with_a_warning(self):
        done = self.jnisym("thread-state", "191")
        self.assertTrue(done.stdout.endswith("|0x8\t-\n"))
        self.assertRegex(
            done.stderr, "^jnisym: warning: .*exclude each other; read as hex, 0x191 is valid\n$"
        )

    def test_every_group_lists_explains_and_has_json(self):
        for group, _ in self.rows("decode", "--list"):
            rows = self.rows("decode", group, "--list")
            objects = self.objects("decode", group, "--list", "--explain")
            self.assertEqual(
                [(group, int(value, 0), [name]) for value, name in rows],
                [(o["group"], o["value"], o["names"]) for o in objects],
            )
            self.assertTrue(all(o["explanations"][0]["meaning"] for o in objects))

    def test_explain(self):
        self.assertRegex(
            self.answer("decode-error", "--explain", "73"),
            r"^JVMTI_ERROR_UNSUPPORTED_OPERATION\n.+\n +Usual cause: .+\n +Since: JDK 19 .*21",
        )
        self.assertIn("JDWP_ERROR_VM_DEAD is 112", self.answer("decode-error", "--explain", "112"))
        self.assertRegex(
            self.answer("decode", "--explain", "GetLineNumberTable"),
            r"^70\n  jvmtiError GetLineNumberTable\(.*\n +Capabilities: can_get_line_numbers\n +Phases: start, live\n",
        )


class Marks(Case):
    def test_sites(self):
        for *arguments, expected in [
            ("3", "OSR_ENTRY"),
            ("osr_entry", "3"),
            ("--jdk", "21", "12[<mark with id 10>]", "12\tPOLL_RETURN_FAR"),
            ("0[<mark with id ffffffff>]", "0\tINVOKE_INVALID"),
            ("12[<mark>]", "12\t-"),
            ("12[<mark with id entry>]", "12\tentry"),
            ("--at", "12", "OSR_ENTRY", "12[<mark with id 3>]"),
            ("--at", "12", "26", "12[<mark with id 1a>]"),
            ("--at", "12", "null", "12[<mark>]"),
            ("--at", "12", '"entry"', "12[<mark with id entry>]"),
        ]:
            self.assertEqual(self.answer("decode-mark", *arguments), expected)

    def test_refusals(self):
        self.refuses(
            "decode-mark", "7", saying="INVOKEINTERFACE in JDK 17, 7 is ENTRY_BARRIER_PATCH in JDK 21"
        )
        self.refuses("decode-mark", "--jdk", "8", "3", saying="11, 17, 21 and 25")
        self.refuses("decode-mark", "99", status=1, saying="unknown mark")

    def test_the_ids_that_each_jdk_reported(self):
        expected = {
            (jdk, row[f"jdk{jdk}"], row["name"])
            for row in table("jvmci-marks.tsv")
            for jdk in ("11", "17", "21", "25")
            if row[f"jdk{jdk}"] not in ("", "-")
        }
        self.assertEqual(set(map(tuple, self.rows("decode-mark", "--list"))), expected)
