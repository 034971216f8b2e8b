<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="{{ short_name }}">
  <names>
    <name language="russian" value="{{ title }}"/>
  </names>
  <statements>
    <statement charset="UTF-8" language="russian" path="statements/russian/problem.tex" type="application/x-tex"/>
    <statement charset="UTF-8" language="russian" path="statements/.html/russian/problem.html" type="text/html"/>
  </statements>
  <judging input-file="input.txt" output-file="output.txt">
    <testset name="tests">
      <time-limit>{{ seconds * 1000 }}</time-limit>
      <memory-limit>{{ mebibytes * 2 ** 20 }}</memory-limit>
      <test-count>{{ package.tests | length }}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
{% for points in package.points_by_test %}
{% set test = package.tests[loop.index0] %}
        <test group="{{ test.group }}" method="manual" points="{{ points }}.0"{{ ' sample="true"' if test in samples }}/>
{% endfor %}
      </tests>
      <groups>
{% for group in package.groups %}
        <group feedback-policy="{{ 'icpc' if group.points else 'complete' }}" name="{{ group.name }}" points="{{ group.points }}.0" points-policy="complete-group"/>
{% endfor %}
      </groups>
    </testset>
  </judging>
  <files>
    <resources/>
    <executables>
      <executable><source path="files/check.cpp" type="cpp.g++17"/></executable>
      <executable><source path="files/val.cpp" type="cpp.g++17"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib">
      <source path="files/check.cpp" type="cpp.g++17"/>
      <copy path="check.cpp"/>
    </checker>
    <validators>
      <validator><source path="files/val.cpp" type="cpp.g++17"/></validator>
    </validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.cpp" type="cpp.g++17"/></solution>
    </solutions>
  </assets>
</problem>
