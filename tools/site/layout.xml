<!-- The side bar, and the page of a lab's contracts. Other pages keep Doxygen's own layout. -->
<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title=""/>
    <tab type="pages" visible="yes" title="" intro=""/>
    <tab type="modules" visible="yes" title="Contracts" intro="What each task must do, lab by lab."/>
    <tab type="namespacelist" visible="yes" title="API by namespace"
         intro="The helper library is course. A lab's namespace has its tasks and its given code."/>
    <tab type="classlist" visible="yes" title="API by class" intro="Every class and struct."/>
    <tab type="filelist" visible="yes" title="API by header" intro="Every header."/>
  </navindex>
  <group>
    <detaileddescription title="For every task"/>
    <memberdecl>
      <functions title="In brief"/>
      <classes visible="yes" title="Types"/>
      <typedefs title="Other names of types"/>
      <enums title=""/>
      <variables title="Constants"/>
    </memberdecl>
    <memberdef>
      <functions title="The contracts"/>
      <typedefs title=""/>
      <enums title=""/>
      <variables title=""/>
    </memberdef>
  </group>
</doxygenlayout>
