<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="outflank-hive" tilewidth="20" tileheight="20" tilecount="384" columns="16">
 <image source="outflank-hive.png" width="320" height="480" />
 <tile id="48">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="124">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="pit" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="cover" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="Wall" type="mixed" tile="48">
   <wangcolor name="Wall" color="#7b869c" tile="48" probability="1" />
   <wangtile tileid="49" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="50" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="51" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="52" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="53" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="54" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="55" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="56" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="57" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="58" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="59" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="60" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="61" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="62" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="63" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="64" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="65" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="66" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="67" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="68" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="69" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="70" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="71" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="72" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="73" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="74" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="75" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="76" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="77" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="78" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="79" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="80" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="81" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="82" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="83" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="84" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="85" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="86" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="87" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="88" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="89" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="90" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="91" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="92" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="93" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="94" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="Pit" type="mixed" tile="96">
   <wangcolor name="Pit" color="#4a2f2a" tile="96" probability="1" />
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="98" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="99" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="100" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="101" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="102" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="104" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="105" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="106" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="107" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="108" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="109" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="111" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="112" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="113" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="114" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="115" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="116" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="117" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="118" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="119" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="120" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="121" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="122" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="124" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="125" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="126" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="127" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="128" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="129" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="131" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="133" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="134" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="136" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="138" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="139" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="140" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="141" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="Low cover" type="edge" tile="144">
   <wangcolor name="Low cover" color="#a06f3e" tile="144" probability="1" />
   <wangtile tileid="145" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="146" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="147" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="148" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="149" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="150" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="151" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="152" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="153" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="154" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="155" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="156" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="157" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="158" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="159" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
  <wangset name="Creep" type="mixed" tile="160">
   <wangcolor name="Creep" color="#a03070" tile="160" probability="1" />
   <wangtile tileid="161" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="162" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="163" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="164" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="165" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="166" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="167" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="168" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="169" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="170" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="171" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="172" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="173" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="174" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="175" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="176" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="177" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="178" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="179" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="180" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="181" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="182" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="183" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="184" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="185" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="186" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="187" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="188" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="189" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="190" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="191" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="192" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="193" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="194" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="195" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="196" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="197" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="198" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="199" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="200" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="201" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="202" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="203" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="204" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="205" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="206" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="Moss" type="mixed" tile="208">
   <wangcolor name="Moss" color="#3f7f3f" tile="208" probability="1" />
   <wangtile tileid="209" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="210" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="211" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="212" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="213" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="214" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="215" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="216" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="217" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="218" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="219" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="220" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="221" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="222" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="223" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="224" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="225" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="226" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="227" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="228" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="229" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="230" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="231" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="232" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="233" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="234" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="235" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="236" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="237" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="238" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="239" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="240" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="241" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="242" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="243" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="244" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="245" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="246" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="247" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="248" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="249" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="250" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="251" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="252" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="253" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="254" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="Red rug" type="edge" tile="256">
   <wangcolor name="Red rug" color="#bd3038" tile="256" probability="1" />
   <wangtile tileid="257" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="258" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="259" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="260" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="261" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="262" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="263" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="264" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="265" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="266" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="267" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="268" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="269" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="270" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="271" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
  <wangset name="Blue rug" type="edge" tile="272">
   <wangcolor name="Blue rug" color="#2aa8bd" tile="272" probability="1" />
   <wangtile tileid="273" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="274" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="275" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="276" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="277" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="278" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="279" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="280" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="281" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="282" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="283" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="284" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="285" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="286" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="287" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
