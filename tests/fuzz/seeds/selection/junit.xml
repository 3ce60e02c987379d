<testsuite><testcase classname="t.a.B" name="c[1]" time="1,000.5"/><testcase classname="B" name="e" time="0"/></testsuite>
