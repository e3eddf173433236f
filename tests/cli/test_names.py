"""mangle, demangle, descriptor and vm-symbol."""

from harness import Case, execute, table


class Mangle(Case):
    def test_spellings_and_forms(self):
        long = "Java_com_Foo_bar__I_3Ljava_lang_String_2"
        for *arguments, expected in [
            ("com.Foo", "bar", "Java_com_Foo_bar"),
            ("com.Foo", "bar", "(I[Ljava/lang/String;)V", long),
            ("Lcom/Foo;", "bar", "(I[Ljava/lang/String;)", long),
            ("com/Foo", "bar", "(int, String[])", long),
            ("void com.Foo.bar(int, String[])", long),
            ("com.Foo.bar(I)V", "Java_com_Foo_bar__I"),
            ("--short", "com.Foo", "bar", "(I)V", "Java_com_Foo_bar"),
            ("--both", "com.Foo", "bar", "(I)V", "Java_com_Foo_bar\tJava_com_Foo_bar__I"),
            ("--split", "com.Foo", "bar", "(I)V", "Java_com_Foo_bar __I"),
            ("--target", "windows-x86", "--short", "a.B", "f", "(J)I", "_Java_a_B_f@16"),
            ("--target", "windows-x86", "--short", "a.B", "f", "(JDBCFLx;)V", "_Java_a_B_f@40"),
            ("--target", "windows-x86_64", "a.B", "f", "Java_a_B_f"),
            ("--target", "macos-aarch64", "a.B", "f", "_Java_a_B_f"),
            ("Foo", "f", "(Bar)", "Java_Foo_f__LBar_2"),
            ("Foo", "f", "(I)", "Java_Foo_f__I"),
        ]:
            self.assertEqual(self.answer("mangle", *arguments), expected)

    def test_the_names_by_which_jvms_linked(self):
        for row in table("mangling.tsv"):
            for flags, name in ((["--short"], row["short"]), ([], row["long"])):
                arguments = ["mangle", *flags, "--", row["class"], row["method"], row["descriptor"]]
                with self.subTest(row["note"]):
                    if name == "-":
                        self.refuses(*arguments, status=1, saying="never looks up")
                    else:
                        self.assertEqual(self.answer(*arguments), name)

    def test_refusals(self):
        for *arguments, saying in [
            ("java.util.Map.Entry", "f", "java.util.Map$Entry if Map is a class, or java/util/Map/Entry"),
            ("com.Foo.class", "f", "file name"),
            ("com.Foo.bar", "(I)V", "ambiguous"),
            ("ERROR UnsatisfiedLinkError", "expected a method and its parameters"),
            ("com.Foo", "expected a class and a method"),
            ("--both", "a.B", "f", "needs a descriptor"),
            ("--split", "a.B", "f", "needs a descriptor"),
            ("--target", "windows-x86", "a.B", "f", "needs a descriptor"),
            ("--target", "beos-x86", "a.B", "f", "expected a target"),
            ("a.B", "f", "(List)", "could be in any package"),
            ("a.B", "<init>", "cannot be native"),
            (
                "a.B",
                "f",
                "(Ljava/lang/String)V",
                "expected ';' after the class name\n  (Ljava/lang/String)V\n                    ^\n",
            ),
        ]:
            self.refuses("mangle", *arguments, saying=saying)

    def test_comment_lines_are_skipped_but_frames_are_not(self):
        comments = "# comment\n#a.B f\n#\n\u00a0# a.B.f(I)V\n// a.B f\n\u200b\n"
        for command, item, expected in [
            ("mangle", "a.B f", "Java_a_B_f"),
            ("mangle", "#0  Java_a_B_f (e=0x1, c=0x2) at x.c:8", "Java_a_B_f"),
            ("mangle", "# j  a.B.f(I)V+0", "Java_a_B_f__I"),
            ("mangle", "# C  [libx.so+0x1162]  Java_a_B_f+0x17", "Java_a_B_f"),
            ("mangle", "# java.lang.UnsatisfiedLinkError: 'int a.B.f(long)'", "Java_a_B_f__J"),
            ("demangle", "Java_a_B_f", "a.B.f"),
            ("descriptor", "[I", "int[]"),
            ("vm-symbol", "a.B", "a_B"),
            ("decode-error", "#12 10.21 JVMTI error 112", "JVMTI_ERROR_WRONG_PHASE"),
        ]:
            self.assertEqual(self.answer(command, "-", input=comments + item), expected)
        self.assertIn("ambiguous", self.jnisym("mangle", "-", input="#1 todo", status=2).stderr)

    def test_unicode_spaces_and_zero_width_characters(self):
        for space in "\u00a0\u2003\u202f\u3000":
            for command, item, expected in [
                ("mangle", f"void{space}com.Foo.\u200bbar(int){space}", "Java_com_Foo_bar__I"),
                ("demangle", f"{space}Java_a_B_f\u200e", "a.B.f"),
                ("descriptor", f"void{space}f(int{space}a)", "(I)V"),
                ("vm-symbol", f"a.B\u00ad{space}", "a_B"),
                ("decode-error", f"112{space}", "JVMTI_ERROR_WRONG_PHASE"),
            ]:
                self.assertEqual(self.answer(command, item), expected)
                self.assertEqual(self.answer(command, "-", input=item), expected)
            self.assertEqual(self.answer("mangle", f"a.B{space}", f"{space}f\u2060"), "Java_a_B_f")
            self.refuses("mangle", "a.B", f"f{space}g", saying="ambiguous")

    def test_an_escaped_space_is_part_of_a_name(self):
        self.assertEqual(self.answer("mangle", "a.B", "f\\u00a0\\u200b"), "Java_a_B_f_000a0_0200b")
        self.assertEqual(self.answer("demangle", "Java_a_B_f_000a0_0200b"), "a.B.f\\u00a0\\u200b")

    def test_input_that_never_ends_meets_the_line_limit(self):
        done = execute("sh", "-c", "jnisym mangle - </dev/zero")
        self.assertEqual(done.returncode, 2)
        self.assertIn("over the limit of 2 MiB for a line", done.stderr)

    def test_json(self):
        self.assertEqual(
            self.objects("mangle", "--short", "a.B$C.f(I)V"),
            [
                {
                    "class": "a/B$C",
                    "name": "f",
                    "descriptor": "(I)V",
                    "symbol": "Java_a_B_00024C_f",
                    "short": "Java_a_B_00024C_f",
                    "long": "Java_a_B_00024C_f__I",
                }
            ],
        )


class Demangle(Case):
    def test_symbols(self):
        for symbol, method in {
            "Java_a_B__1foo": "a.B._foo",
            "Java_a_B__00024f": "a.B.$f",
            "Java_a_B_g___3I": "a.B.g(int[])",
            "Java_a_B_f__": "a.B.f()",
            "Java_a_B_foo_1_1I": "a.B.foo__I",
            "Java_a_B_f_I": "a.B.f.I",
            "Java_a_B_000241_f": "a.B$1.f",
            "Java__1__1__L_1_2": "_._(_)",
            "_Java_a_B_f@8": "a.B.f",
            "Java_a_B_f+0x15": "a.B.f+0x15",
            "Java_a_B_f+20": "a.B.f+20",
            "JavaCritical_a_B_f": "a.B.f",
            "Java_a_B__0d835_0dcb3": "a.B.𝒳",
            "Java_a_B__0001b_0005c_0d800": "a.B.\\u001b\\u005c\\ud800",
        }.items():
            self.assertEqual(self.answer("demangle", symbol), method)
        self.refuses("demangle", "main", status=1, saying="not a JNI symbol")

    def test_the_filter_copies_what_is_not_a_symbol(self):
        text = "\ufeff\udcff\0 Java_x\r\n\n" + "Java_" * 1_000_000
        self.assertEqual(
            self.jnisym("demangle", input=text + " <Java_a_B_f+12>").stdout, text + " <a.B.f+12>"
        )

    def test_json(self):
        self.assertEqual(
            self.objects("demangle", "Java_a_B_f__I"),
            [{"symbol": "Java_a_B_f__I", "class": "a/B", "name": "f", "descriptor": "(I)"}],
        )


class Descriptor(Case):
    def test_both_ways_and_c(self):
        for *arguments, expected in [
            ("void (int, String[])", "(I[Ljava/lang/String;)V"),
            ("(I[Ljava/lang/String;)V", "void (int, java.lang.String[])"),
            ("long[][]", "[[J"),
            ("[[J", "long[][]"),
            ("La/B;", "a.B"),
            ("[Ljava.lang.String;", "java.lang.String[]"),
            ("f(I)V", "void (int)"),
            ("a/B.<init>:(J)V", "void (long)"),
            ("--c", "(I[Ljava/lang/String;)V", "void (JNIEnv *, jobject, jint, jobjectArray)"),
            ("--c", "--static", "()Z", "jboolean (JNIEnv *, jclass)"),
            (
                "--c",
                "static Class<?> f(java.io.IOException e, int[][] a, char[] b)",
                "jclass (JNIEnv *, jclass, jthrowable, jobjectArray, jcharArray)",
            ),
        ]:
            self.assertEqual(self.answer("descriptor", *arguments), expected)

    def test_refusals(self):
        self.refuses(
            "descriptor",
            "public static native <T> List<T> f(final int a, T... b) throws E;",
            saying="any package: write its package too; the JDK has java.awt.List and java.util.List",
        )
        self.refuses("descriptor", "ByteBuffer", saying="java.nio.ByteBuffer")
        self.refuses("descriptor", "(Ljava.lang.String;)V", saying="takes '/'")
        self.refuses("descriptor", "(int)", saying="expected a return type")


class VmSymbol(Case):
    def test_rows(self):
        for *flags, expected in [
            ("a_b_Outer_In",),
            ("--template", 'template(a_b_Outer_In, "a/b/Outer$In")'),
            ("--do-klass", "do_klass(Outer_In_klass, a_b_Outer_In)"),
            (
                "--do-klass",
                "--load",
                "Opt",
                "--klass-name",
                "b_In",
                "do_klass(b_In_klass, a_b_Outer_In, Opt)",
            ),
        ]:
            self.assertEqual(self.answer("vm-symbol", *flags, "a.b.Outer$In"), expected)

    def test_what_is_no_c_identifier_is_refused(self):
        for arguments in (["a.Café"], ["4a.B"], ['a.B"'], ["--do-klass", "--load", "a)", "a.B"]):
            self.refuses("vm-symbol", *arguments, saying="cannot be a C identifier")
