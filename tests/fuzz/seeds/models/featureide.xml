<featureModel><struct>
<and abstract="true" name="R"><alt mandatory="true" name="S"><feature name="A"/><feature name="B"/></alt>
<or name="T"><feature name="C"/></or></and>
</struct><constraints>
<rule><imp><var>A</var><not><var>C</var></not></imp></rule>
<rule><atmost1><var>B</var><var>T</var></atmost1></rule>
</constraints></featureModel>
