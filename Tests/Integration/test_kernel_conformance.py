"""Jupyter's own test suite for kernels, with a sample for everything that it can check."""

import unittest

import jupyter_kernel_test
import pytest
from jupyter_kernel_test.msgspec_v5 import validate_message
from support import TIMEOUT

pytestmark = pytest.mark.usefixtures("jupyter_env")


class NoSkips(unittest.TestCase):
    """The suite skips whatever has no sample, and that must not pass for success."""

    def run(self, result=None):
        def fail_instead(test, reason):
            try:
                raise AssertionError(f"skipped: {reason}")
            except AssertionError as error:
                result.addFailure(test, (AssertionError, error, error.__traceback__))

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(result, "addSkip", fail_instead)
            return super().run(result)


class TestKernel(NoSkips, jupyter_kernel_test.KernelTests):
    kernel_name = "rowan"
    language_name = "rowan"
    file_extension = ".rowan"

    code_hello_world = 'print "hello, world"'
    code_stderr = "range 1..3 | selected;"
    code_generate_error = "range 1..3 | sort m"
    code_execute_result = [
        {"code": "range 7..8", "result": "      n\ninteger\n───────\n      7\n      8\n2 rows"}
    ]
    code_display_data = [
        {"code": "range 1..2 | show; x = 1", "mime": "text/html"},
        {"code": 'markdown "*hi*"', "mime": "text/markdown"},
    ]
    code_page_something = "sort?"
    code_clear_output = "clear"

    completion_samples = [{"text": "range 1..3 | colla", "matches": {"collapse"}}]
    complete_code_samples = ["range 1..3", "x = 1", "print 1 # comment"]
    incomplete_code_samples = ["range 1..3 |", "table [{a: 1},", "x =", 'print """text']
    invalid_code_samples = ["range 1..3 | where )", "x = ]"]
    code_inspect_sample = "sort"

    supported_history_operations = ("tail", "range", "search")
    code_history_pattern = "range 7?.*"

    # The suite takes a tenth of a second's silence for the end of the kernel's messages, which on
    # a busy machine it is not. These two wait for the last message instead.

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        receive = cls.kc.iopub_channel.get_msg
        cls.kc.iopub_channel.get_msg = lambda timeout: receive(TIMEOUT)

    def flush_channels(self):
        last_request = self.kc.kernel_info()
        for channel in (self.kc.shell_channel, self.kc.iopub_channel):
            while True:
                message = channel.get_msg(timeout=TIMEOUT)
                validate_message(message)
                is_answer = message["parent_header"].get("msg_id") == last_request
                if is_answer and message["content"].get("execution_state") != "busy":
                    break


class TestWelcome(NoSkips, jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "rowan"
    support_iopub_welcome = True
